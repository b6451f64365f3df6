//! A [`Classic`] as a [`FixedFunction`].

use rastrum_core::format::{Depth32F, Rgba8};
use rastrum_core::lanes::{Fixed, Scalar};
use rastrum_core::math::Vec3;
use rastrum_core::shading::{
    Combine, Coordinate, FixedFunction, FixedFunctionVertex, Fog, Highlights, Light, Lighting,
    Material, TextureUnit, UnitTexture, VertexColour, Viewer,
};
use rastrum_core::texture::{CubeTexture, DepthTexture, Texture, Texture1D, Texture3D};
use rastrum_core::{Draw, Error, Mesh, State, Target, Topology};

use super::run::Path;
use super::{Ours, buffer};
use crate::classic::{Classic, ClassicVertex, Falloff, Lamp, Lit, Mist, Shape, UNITS, Unit};
use crate::picture::Picture;
use crate::scene::Scene;

impl Ours {
    pub fn draw_classic(self, classic: &Classic) -> Picture {
        let draw = if self.is_fixed { draw::<Fixed> } else { draw::<f32> };
        draw(self.path, classic).unwrap()
    }
}

fn draw<S: Scalar>(path: Path, classic: &Classic) -> Result<Picture, Error> {
    let depths: Vec<_> = classic.units.iter().map(Unit::depths).collect();
    let mut units = [TextureUnit::OFF; UNITS];
    for (number, own) in classic.units.iter().enumerate() {
        units[number] = unit(own, &depths[number])?;
    }
    let mut shader =
        FixedFunction::<S, UNITS>::new(classic.projection.cast(), classic.model_view.cast(), units)
            .with_normalize(classic.normalizes)
            .with_flat_shading(classic.is_flat);
    if let Some(lit) = &classic.lit {
        let [front, back] = lit.materials.map(material);
        let role = lit.vertex_colour.unwrap_or(VertexColour::Ignored);
        shader = shader
            .with_lighting(lighting(lit)?, front)
            .with_back(back)
            .with_vertex_colour(role, role);
    }
    if let Some(mist) = classic.mist {
        shader = shader.with_fog(fog(mist), mist.source);
    }
    let vertices: Vec<_> = classic.vertices.iter().map(vertex).collect();
    let mesh = Mesh::new(vertices.as_slice())?.with_topology(Topology::Triangles);

    let (mut picture, mut depth) = (Picture::default(), Vec::new());
    let target = Target::new(buffer(Rgba8, &mut picture.colour, 1));
    let mut target = target.with_depth(buffer(Depth32F, &mut depth, 1))?;
    let draw = Box::new(Draw::new(mesh, shader, State::new()));
    path.run(&mut target, Scene::CLEAR, &vec![draw as _], &mut []);
    Ok(picture)
}

fn vertex<S: Scalar>(own: &ClassicVertex) -> FixedFunctionVertex<S, UNITS> {
    FixedFunctionVertex {
        position: own.position.cast(),
        normal: own.normal.cast(),
        colour: own.colour.cast(),
        secondary_colour: own.secondary_colour.cast(),
        fog: S::literal(own.fog),
        coordinates: own.coordinates.map(|coordinates| coordinates.cast()),
    }
}

fn material<S: Scalar>(own: Material) -> Material<S> {
    Material::matte(own.diffuse.cast())
        .with_ambient(own.ambient.cast())
        .with_highlights(own.specular.cast(), S::literal(own.shininess))
        .with_emission(own.emission.cast())
        .with_opacity(S::literal(own.opacity))
}

fn lighting<'a, S: Scalar>(lit: &Lit) -> Result<Lighting<'a, S>, Error> {
    let viewer = match lit.has_local_viewer {
        true => Viewer::Local(Vec3::all(S::ZERO)),
        false => Viewer::Distant(Vec3::literal(0.0, 0.0, 1.0)),
    };
    let highlights = match lit.separates_specular {
        true => Highlights::AfterTexture,
        false => Highlights::BeforeTexture,
    };
    Lighting::new(viewer)
        .with_ambient(lit.ambient.cast())
        .with_two_sided(lit.is_two_sided)
        .with_highlights(highlights)
        .with_lights(&lit.lamps.iter().map(light).collect::<Vec<_>>())
}

fn light<'a, S: Scalar>(lamp: &Lamp) -> Light<'a, S> {
    let (place, [ambient, diffuse, specular]) = (lamp.position.xyz().cast(), lamp.colours);
    let [constant, linear, quadratic] = lamp.attenuation.map(S::literal);
    let light =
        if lamp.position.w == 0.0 { Light::directional(place) } else { Light::point(place) }
            .with_ambient(ambient.cast())
            .with_diffuse(diffuse.cast())
            .with_specular(specular.cast())
            .with_attenuation(constant, linear, quadratic);
    lamp.cone.map_or(light, |(direction, cut_off, exponent)| {
        light.with_cone(direction.cast(), S::literal(cut_off), S::literal(exponent))
    })
}

fn fog<S: Scalar>(Mist { colour, falloff, .. }: Mist) -> Fog<S> {
    match falloff {
        Falloff::Linear(start, end) => {
            Fog::linear(colour.cast(), S::literal(start), S::literal(end))
        }
        Falloff::Exp(density) => Fog::exp(colour.cast(), S::literal(density)),
        Falloff::Exp2(density) => Fog::exp2(colour.cast(), S::literal(density)),
    }
}

fn unit<'a, S: Scalar>(own: &'a Unit, depths: &'a [f32]) -> Result<TextureUnit<'a, S>, Error> {
    let (&Unit { size: [width, height, depth], sampler, .. }, texels) = (own, &own.texels[..]);
    let texture: UnitTexture<'_> = match own.shape {
        Shape::Line => Texture1D::mipmapped(Rgba8, texels, width)?.with_sampler(sampler).into(),
        Shape::Plane => {
            Texture::mipmapped(Rgba8, texels, width, height)?.with_sampler(sampler).into()
        }
        Shape::Volume => {
            Texture3D::mipmapped(Rgba8, texels, width, height, depth)?.with_sampler(sampler).into()
        }
        Shape::Cube => CubeTexture::mipmapped(Rgba8, texels, width)?.with_sampler(sampler).into(),
        Shape::Depth => DepthTexture::new(Depth32F, depths, width, height)?
            .with_filter(sampler.magnify())
            .with_wrap(sampler.wrap()[0], sampler.wrap()[1])
            .into(),
    };
    let combine = match own.combine {
        Combine::Replace => Combine::Replace,
        Combine::Decal => Combine::Decal,
        Combine::Blend(colour) => Combine::Blend(colour.cast()),
        Combine::Add => Combine::Add,
        _ => Combine::Modulate,
    };
    let coordinates = own.coordinates.map(|rule| match rule {
        Coordinate::Object(plane) => Coordinate::Object(plane.cast()),
        Coordinate::Eye(plane) => Coordinate::Eye(plane.cast()),
        Coordinate::Sphere => Coordinate::Sphere,
        Coordinate::Reflection => Coordinate::Reflection,
        Coordinate::Normal => Coordinate::Normal,
        _ => Coordinate::Attribute,
    });
    Ok(TextureUnit::new(texture)
        .with_combine(combine)
        .with_channels(own.channels)
        .with_coordinates(coordinates)
        .with_matrix(own.matrix.cast()))
}

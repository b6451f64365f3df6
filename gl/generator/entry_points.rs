//! The text of the C functions. Each converts its arguments, and hands them to its family's function.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use gl_generator::{Binding, Cmd, Registry};
use heck::ToSnakeCase;

use crate::families::{Family, Values};

/// An argument of a family's function.
struct Argument {
    expression: String,
    kind: String,
}

pub fn write(registry: &Registry) -> Result<String, fmt::Error> {
    let (mut text, mut families) = (String::new(), BTreeMap::new());
    for command @ Cmd { proto, params, .. } in &registry.cmds {
        let plain = ["ARB", "EXT", "SGIS"]
            .iter()
            .fold(&*proto.ident, |name, maker| name.trim_end_matches(maker));
        let standard =
            registry.cmds.iter().find(|other| other.proto.ident == plain && *other != command);
        let body = if let Some(standard) = standard {
            // The pointers of `EXT_vertex_array` take a count besides, which is only a hint.
            let kept = params
                .iter()
                .filter(|own| params.len() == standard.params.len() || own.ident != "count");
            format!("gl{plain}({})", joined(kept.map(|own| format!("{} as _", own.ident))))
        } else {
            let family = Family::of(plain);
            let arguments = arguments(&family, params);
            let call = format!(
                "self::{}({})",
                method(&family),
                joined(arguments.iter().map(|own| &own.expression))
            );
            families
                .entry(family.name.clone())
                .or_insert_with(|| family_function(&family, &arguments, &proto.ty));
            call
        };
        let signature = joined(params.iter().map(|own| format!("{}: {}", own.ident, own.ty)));
        writeln!(text, "#[cfg_attr(feature = \"export\", unsafe(no_mangle))]")?;
        writeln!(
            text,
            "pub unsafe extern \"system\" fn gl{}({signature}) -> {} {{ {body} }}",
            proto.ident, proto.ty
        )?;
    }
    text.extend(families.into_values());

    let mut names: Vec<_> = registry.cmds.iter().map(|command| &command.proto.ident).collect();
    names.sort();
    let entries = joined(names.iter().map(|name| format!("(\"gl{name}\", gl{name} as _)")));
    writeln!(
        text,
        "pub(super) const SORTED: &[(&str, *const __gl_imports::raw::c_void)] = &[{entries}];"
    )?;
    Ok(text)
}

fn joined(items: impl Iterator<Item = impl ToString>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn method(family: &Family) -> String {
    let name = (1..=3)
        .fold(family.name.clone(), |name, n| name.replace(&format!("{n}D"), &format!("_{n}d")));
    name.to_snake_case()
}

/// The function that takes a call into the current context, or into its display list.
fn family_function(family: &Family, arguments: &[Argument], result: &str) -> String {
    let names = joined((0..arguments.len()).map(|at| format!("a{at}")));
    let signature =
        joined(arguments.iter().enumerate().map(|(at, own)| format!("a{at}: {}", own.kind)));
    let (name, has_pointers) =
        (method(family), arguments.iter().any(|own| own.kind == "Source" || own.kind == "Sink"));
    let mut call = format!("context.{name}({names})");
    if family.is_refused_within_primitives() {
        call = format!("{{ context.outside_primitive()?; {call} }}");
    }
    if family.may_be_compiled() && !has_pointers && result == "()" {
        call = format!("context.compile(move |context| {call})");
    }
    format!(
        "#[inline(never)]\nunsafe fn {name}({signature}) -> {result} {{ enter(|context| {call}).into() }}\n"
    )
}

fn arguments(family: &Family, parameters: &[Binding]) -> Vec<Argument> {
    let argument = |expression: String, kind: &str| Argument { expression, kind: kind.into() };
    let Some(last) = parameters.last() else { return Vec::new() };
    let is_pointer = last.ty.starts_with('*');
    let (used, packed) = match family.values {
        Values::Separate if family.name == "Rect" && is_pointer => {
            let number =
                |at: usize| format!("{}.number({}) as f32", source(&parameters[at / 2]), at % 2);
            return (0..4).map(|at| argument(number(at), "f32")).collect();
        }
        Values::Separate => (0, None),
        Values::Vector { len, is_normalized } => {
            let used = if is_pointer { 1 } else { len };
            let values = match is_pointer {
                true => format!("read_array::<_, {len}>({})", last.ident),
                false => format!(
                    "[{}]",
                    joined(parameters[parameters.len() - len..].iter().map(|own| &own.ident))
                ),
            };
            (used, Some(argument(format!("vector({values}, {is_normalized})"), "Vec4")))
        }
        Values::Parameters if is_pointer => {
            let len = format!("Context::{}_len(pname)", method(family));
            (1, Some(argument(format!("Parameters::read({}, {len})", source(last)), "Parameters")))
        }
        Values::Parameters => {
            (1, Some(argument(format!("Parameters::one({})", last.ident), "Parameters")))
        }
        Values::Matrix { is_transposed } => {
            let turn = if is_transposed { ".transpose()" } else { "" };
            (1, Some(argument(format!("matrix(read_array({})){turn}", last.ident), "Mat4")))
        }
    };
    let separate =
        parameters[..parameters.len() - used].iter().map(|own @ Binding { ident, ty, .. }| {
            match &**ty {
                // The registry's parser gives `void **` a constant outer level.
                _ if ty.starts_with("*const *mut") => {
                    argument(format!("Sink::new({ident}.cast_mut().cast::<u8>())"), "Sink")
                }
                _ if ty.starts_with("*const") => argument(source(own), "Source"),
                "*mut types::GLboolean" => argument(format!("Sink::of_booleans({ident})"), "Sink"),
                _ if ty.starts_with("*mut") => {
                    argument(format!("Sink::new({ident}{})", as_bytes(own)), "Sink")
                }
                "types::GLboolean" => argument(format!("{ident} != 0"), "bool"),
                _ if family.name == "Rect" || family.is_typed && ty == "types::GLdouble" => {
                    argument(format!("{ident} as f32"), "f32")
                }
                _ => argument(ident.clone(), ty),
            }
        });
    separate.chain(packed).collect()
}

fn source(pointer: &Binding) -> String {
    format!("Source::new({}{})", pointer.ident, as_bytes(pointer))
}

fn as_bytes(pointer: &Binding) -> &'static str {
    if pointer.ty.contains("c_void") { ".cast::<u8>()" } else { "" }
}

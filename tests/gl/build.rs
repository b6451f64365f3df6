//! Writes a call of each function of OpenGL 1.5, with arguments that `Arguments` makes up.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;

use gl_generator::{Api, Binding, Fallbacks, Profile, Registry};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let registry = Registry::new(
        Api::Gl,
        (1, 5),
        Profile::Compatibility,
        Fallbacks::None,
        ["GL_EXT_compiled_vertex_array"],
    );
    let names = |group: Option<&String>| {
        let group = group.and_then(|group| registry.groups.get(group));
        let members = registry
            .enums
            .iter()
            .filter(|own| group.is_some_and(|group| group.enums.contains(&own.ident)));
        members.map(|own| format!("{},", own.value)).collect::<String>()
    };
    let all: String = registry.enums.iter().map(|own| format!("{},", own.value)).collect();
    let mut text = format!(
        "const NAMES: &[u32] = &[{all}];\nconst CALLS: &[(&str, unsafe fn(&mut Arguments))] = &[\n"
    );
    for command in &registry.cmds {
        let argument = |Binding { ty, group, ident }: &Binding| match &**ty {
            "types::GLenum" => format!("given.name(&[{}]),", names(group.as_ref())),
            _ if ident == "internalformat" => "given.name(&[]) as _,".into(),
            "types::GLbitfield" => "given.mask(),".into(),
            "types::GLfloat" | "types::GLdouble" => "given.float() as _,".into(),
            _ if ty.starts_with('*') => format!("given.pointer({ty:?}, {ident:?}) as _,"),
            _ => format!("given.integer({ident:?}) as _,"),
        };
        let (name, arguments) =
            (&command.proto.ident, command.params.iter().map(argument).collect::<String>());
        writeln!(text, "({name:?}, |given| unsafe {{ gl{name}({arguments}); }}),")?;
    }
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("calls.rs"), text + "];")?)
}

//! The raw layer against the headers, as the two compilers see them.

use crate::{checkout, output_of, scratch};
use std::fs;
use std::process::Command;

fn generate(arguments: &[&str]) -> String {
    output_of(Command::new(checkout().join("bindings/generate")).args(arguments))
}

fn report(compiler: &mut Command, file_name: &str, source: &str) -> String {
    let (path, program) = (scratch(file_name), scratch(&format!("{file_name}.out")));
    fs::write(&path, source).unwrap();
    output_of(compiler.arg(path).arg("-o").arg(&program));
    output_of(&mut Command::new(program))
}

#[test]
fn the_raw_layers_are_not_stale() {
    generate(&["--check"]);
}

#[test]
fn sizes_offsets_and_constants_are_those_of_c() {
    let includes = ["format", "loader", "baker", "migrations"].map(|folder| format!("-I{folder}/include"));
    let c = report(
        Command::new("cc").current_dir(checkout()).args(includes),
        "layout.c",
        &generate(&["--layout", "c"]),
    );
    let module = checkout().join("bindings/rust/src/sys.rs");
    let source = format!("#[path = {module:?}] mod sys;\n{}", generate(&["--layout", "rust"]));
    let rust = report(Command::new("rustc").args(["--edition=2021", "-Awarnings"]), "layout.rs", &source);

    assert!(c.contains("acp_vertex.normal offset 12 size 12\n"));
    assert_eq!(c.lines().count(), rust.lines().count());
    c.lines().zip(rust.lines()).for_each(|(c, rust)| assert_eq!(c, rust));
}

#[test]
fn constants_have_the_type_of_what_they_are_compared_with() {
    use acpack::sys::*;
    let pack = crate::sample();
    assert!(unsafe { acp_find_mesh(pack.as_raw(), crate::COTTAGE, &mut acp_mesh::default()) } == ACP_OK);
    assert!(acp_problem::default().cause == ACP_CAUSE_NONE && acp_water::default().squares[0] == ACP_DRY);
}

//! Builds the C libraries of this checkout with CMake, and links them statically.

use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs};

const SOURCES: [&str; 8] =
    ["CMakeLists.txt", "cmake", "platform", "format", "loader", "files", "baker", "migrations"];

fn fail(message: &str) -> ! {
    eprintln!("{message}");
    process::exit(1)
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| fail(&format!("Cargo did not set {name}.")))
}

fn run(command: &mut Command, root: &Path) {
    let cause = match command.status() {
        Ok(status) if status.success() => return,
        Ok(_) => "CMake failed".to_owned(),
        Err(error) => format!("CMake cannot be run: {error}"),
    };
    let script = root.join("scripts/install-dependencies");
    fail(&format!("{cause}. On Debian or Ubuntu, {} installs what acpack needs.", script.display()));
}

/// Links the system's libraries that CMake found for one of ours.
fn link_dependencies(pkg_config_file: &Path) {
    let text = fs::read_to_string(pkg_config_file)
        .unwrap_or_else(|error| fail(&format!("{}: {error}", pkg_config_file.display())));
    let lines = text.lines().filter_map(|line| line.strip_prefix("Libs.private:"));
    for flag in lines.flat_map(str::split_whitespace) {
        if let Some(directory) = flag.strip_prefix("-L") {
            println!("cargo:rustc-link-search=native={directory}");
        } else if let Some(file) = flag.strip_prefix("-l:") {
            println!("cargo:rustc-link-lib=dylib:+verbatim={file}");
        } else if let Some(name) = flag.strip_prefix("-l") {
            println!("cargo:rustc-link-lib={name}");
        }
    }
}

fn build_from_source(libraries: &[&str]) {
    if variable("TARGET") != variable("HOST") || variable("CARGO_CFG_TARGET_OS") == "windows" {
        fail(
            "For Windows or another machine, set ACPACK_LIB_DIR to a folder with acpack's shared libraries.",
        );
    }
    let root = Path::new(&variable("CARGO_MANIFEST_DIR")).join("../..");
    let build = PathBuf::from(variable("OUT_DIR"));
    for source in SOURCES {
        println!("cargo:rerun-if-changed={}", root.join(source).display());
    }

    let mut configure = Command::new("cmake");
    configure.arg("-S").arg(&root).arg("-B").arg(&build).arg("-DCMAKE_BUILD_TYPE=Release");
    configure
        .args(["BUILD_VIEWER", "BUILD_EXAMPLES", "BUILD_TESTS"].map(|part| format!("-DACBAKE_{part}=OFF")));
    configure.arg(format!("-DACBAKE_BUILD_BAKER={}", libraries.contains(&"acbake")));
    run(&mut configure, &root);

    let mut compile = Command::new("cmake");
    compile.arg("--build").arg(&build).args(["--parallel", &variable("NUM_JOBS"), "--target"]);
    run(compile.args(libraries.iter().map(|name| format!("lib{name}_static"))), &root);

    println!("cargo:rustc-link-search=native={}", build.display());
    for name in libraries {
        println!("cargo:rustc-link-lib=static={name}");
        link_dependencies(&build.join(format!("{name}.pc")));
    }
}

fn main() {
    let has_baker = env::var_os("CARGO_FEATURE_BAKER").is_some();
    let libraries: &[&str] = if has_baker { &["acbake", "acpack"] } else { &["acpack"] };
    println!("cargo:rerun-if-env-changed=ACPACK_LIB_DIR");
    match env::var("ACPACK_LIB_DIR") {
        Ok(directory) => {
            println!("cargo:rustc-link-search=native={directory}");
            libraries.iter().for_each(|name| println!("cargo:rustc-link-lib=dylib={name}"));
        }
        Err(_) => build_from_source(libraries),
    }
}

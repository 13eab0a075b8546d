//! Tests the crate on the sample world. They need `make-sample-world` from the C build, which is in
//! `$ACBAKE_BUILD` or the checkout's `build`.

mod assets;
mod baker;
mod creatures;
mod frames;
mod layout;

use acpack::{baker::Bake, Pack};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;
use std::{env, fs};

const VILLAGE: u32 = 0xA9B4_FFFF;
const COTTAGE: u32 = 0x0100_0001;
const HOB: u32 = 0x0200_0005;
const FIRE: u32 = 0x0200_0007;
const COAT: u32 = 0x1000_0001;
const WALK: u32 = 0x4500_0005;

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// A path in a new folder that holds the sample's `dats`, and `sample.acpack`.
fn scratch(name: &str) -> PathBuf {
    static PREPARE: Once = Once::new();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("safe");
    PREPARE.call_once(|| {
        fs::remove_dir_all(&folder).ok();
        fs::create_dir_all(&folder).unwrap();
        let build = env::var_os("ACBAKE_BUILD").map_or(checkout().join("build"), PathBuf::from);
        output_of(Command::new(build.join("bin/make-sample-world")).arg(folder.join("dats")));
        Bake::new(folder.join("dats"), folder.join("sample.acpack")).run(&mut ()).unwrap();
    });
    folder.join(name)
}

fn sample() -> Pack {
    Pack::open(scratch("sample.acpack")).unwrap()
}

fn failure<T>(result: acpack::Result<T>) -> acpack::ErrorKind {
    result.err().expect("it should have failed").kind()
}

/// The text of the panic that `call` must end in.
fn panic_of<T>(call: impl FnOnce() -> T) -> &'static str {
    let payload = std::panic::catch_unwind(std::panic::AssertUnwindSafe(call)).err().expect("no panic");
    *payload.downcast().unwrap()
}

#[test]
fn types_cross_threads() {
    use acpack::*;
    fn shared<T: Send + Sync>() {}
    shared::<(Pack, Mesh, Player, World, Frame, Change, Actor, Decoder, DrawList)>();
    shared::<(Effects, HookList, ParticleList, Outfit, Dressing, Error)>();

    let pack = sample();
    let count = || pack.mesh(COTTAGE).unwrap().geometry().vertices().len();
    std::thread::scope(|scope| assert_eq!(scope.spawn(count).join().unwrap(), count()));
}

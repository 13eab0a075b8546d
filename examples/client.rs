//! client.c in Rust, with no crates. A mesh is slices into the mapped pack, and borrows the pack so that
//! it cannot outlive it.
//! Usage: client-rust PACK

use std::ffi::{c_char, c_void, CStr, CString};
use std::{env, mem::MaybeUninit, process::ExitCode, slice};

const KIND_MESH: u32 = 3;

#[repr(C)]
struct Error {
    code: i32,
    message: [c_char; 1020],
}

#[repr(C)]
struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    uv: [f32; 2],
}

#[repr(C)]
struct Draw {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    vertex_offset: i32,
    first_instance: u32,
    material_index: u32,
    mask: u32,
    slot: u32,
}

/// acp_mesh, with its acp_geometry written out.
#[repr(C)]
struct RawMesh {
    id: u32,
    index: u32,
    draws: *const Draw,
    lods: *const c_void,
    draw_count: u32,
    lod_count: u32,
    vertices: *const Vertex,
    indices: *const u16,
    first_vertex: u32,
    vertex_count: u32,
    first_index: u32,
    index_count: u32,
    bounds: [f32; 6],
    sphere: [f32; 4],
    sort_center: [f32; 3],
}

#[link(name = "acpack")]
extern "C" {
    fn acp_open(path: *const c_char, error: *mut Error) -> *mut c_void;
    fn acp_close(pack: *mut c_void);
    fn acp_count(pack: *const c_void, kind: u32) -> u32;
    fn acp_id_at(pack: *const c_void, kind: u32, index: u32, id: *mut u32) -> i32;
    fn acp_find_mesh(pack: *const c_void, id: u32, mesh: *mut RawMesh) -> i32;
    fn acp_result_text(result: i32) -> *const c_char;
}

unsafe fn text(letters: *const c_char) -> String {
    CStr::from_ptr(letters).to_string_lossy().into_owned()
}

/// An empty view may be null, which a slice may not.
unsafe fn view<'pack, T>(first: *const T, count: u32) -> &'pack [T] {
    match count {
        0 => &[],
        _ => slice::from_raw_parts(first, count as usize),
    }
}

fn check(result: i32) -> Result<(), String> {
    match result {
        0 => Ok(()),
        _ => Err(unsafe { text(acp_result_text(result)) }),
    }
}

struct Mesh<'pack> {
    id: u32,
    draws: &'pack [Draw],
    vertices: &'pack [Vertex],
    indices: &'pack [u16],
    first_vertex: u32,
    first_index: u32,
}

impl Mesh<'_> {
    fn corners(&self) -> impl Iterator<Item = &Vertex> {
        self.draws.iter().flat_map(|draw: &Draw| {
            let vertices: &[Vertex] = &self.vertices[(draw.vertex_offset as u32 - self.first_vertex) as usize..];
            let indices: &[u16] = &self.indices[(draw.first_index - self.first_index) as usize..];
            indices[..draw.index_count as usize].iter().map(|&index: &u16| &vertices[index as usize])
        })
    }
}

struct Pack(*mut c_void);

impl Pack {
    fn open(path: &str) -> Result<Pack, String> {
        let path: CString = CString::new(path).map_err(|error| error.to_string())?;
        let mut error: Error = Error { code: 0, message: [0; 1020] };
        let pack: *mut c_void = unsafe { acp_open(path.as_ptr(), &mut error) };
        if pack.is_null() {
            return Err(unsafe { text(error.message.as_ptr()) });
        }
        Ok(Pack(pack))
    }

    fn mesh_count(&self) -> u32 {
        unsafe { acp_count(self.0, KIND_MESH) }
    }

    fn mesh_at(&self, index: u32) -> Result<Mesh<'_>, String> {
        let mut id: u32 = 0;
        let mut found: MaybeUninit<RawMesh> = MaybeUninit::uninit();
        unsafe {
            check(acp_id_at(self.0, KIND_MESH, index, &mut id))?;
            check(acp_find_mesh(self.0, id, found.as_mut_ptr()))?;
            let raw: RawMesh = found.assume_init();
            Ok(Mesh {
                id,
                draws: view(raw.draws, raw.draw_count),
                vertices: view(raw.vertices, raw.vertex_count),
                indices: view(raw.indices, raw.index_count),
                first_vertex: raw.first_vertex,
                first_index: raw.first_index,
            })
        }
    }
}

impl Drop for Pack {
    fn drop(&mut self) {
        unsafe { acp_close(self.0) }
    }
}

fn describe_meshes(path: &str) -> Result<(), String> {
    let pack: Pack = Pack::open(path)?;
    for index in 0..pack.mesh_count() {
        let mesh: Mesh = pack.mesh_at(index)?;
        let top: f32 = mesh.corners().map(|corner: &Vertex| corner.position[2]).fold(f32::NEG_INFINITY, f32::max);
        println!("mesh 0x{:08X}: {} triangles, top at {top:.3} m", mesh.id, mesh.corners().count() / 3);
    }
    Ok(())
}

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().collect();
    let [_, path] = arguments.as_slice() else {
        eprintln!("usage: client-rust PACK");
        return ExitCode::from(2);
    };
    if let Err(message) = describe_meshes(path) {
        eprintln!("{message}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

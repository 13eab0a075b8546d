using System.Runtime.CompilerServices;

namespace Acpack;

public sealed unsafe partial class Pack
{
    // Whole tables, ready for the GPU. The first use checks all of one.
    public ReadOnlySpan<Vertex> Vertices => Table<Vertex>(Handle, &acp_get_vertices);
    public ReadOnlySpan<ushort> Indices => Table<ushort>(Handle, &acp_get_indices);
    public ReadOnlySpan<Draw> Draws => Table<Draw>(Handle, &acp_get_draws);
    public ReadOnlySpan<Material> Materials => Table<Material>(Handle, &acp_get_materials);

    /// <summary>A material as it is with another texture, which can change its state.</summary>
    public Material SwapTexture(Material material, uint textureId)
    {
        Material swapped;
        Check(acp_swap_texture(Handle, &material, textureId, &swapped), Kind.Texture, textureId);
        return swapped;
    }

    public Collision FindMeshCollision(uint id)
    {
        Collision collision;
        Check(acp_find_mesh_collision(Handle, id, &collision), Kind.Mesh, id);
        return collision;
    }

    /// <summary>A model is a setup, or a mesh, which counts as one part.</summary>
    internal static Kind KindOfModel(uint id) =>
        id >> 24 == acp_get_kind(ACP_KIND_SETUP)->id_type ? Kind.Setup : Kind.Mesh;

    private static ReadOnlySpan<T> Table<T>(acp_pack* pack, delegate*<acp_pack*, T**, uint*, Result> get)
        where T : unmanaged
    {
        T* items;
        uint count;
        get(pack, &items, &count).Check();
        return new(items, (int)count);
    }
}

public readonly unsafe partial struct Mesh
{
    /// <summary>The mesh to draw at a distance. It may be 0, or an id that the pack lacks.</summary>
    public uint SelectLod(float distance)
    {
        fixed (Mesh* self = &this) return acp_select_lod(self, distance);
    }

    /// <summary>Turns the mesh as its level of detail asks. Frames and draw lists do this for you.</summary>
    public Transform FaceCamera(Vector3 camera, Transform transform)
    {
        fixed (Mesh* self = &this) _ = acp_face_camera(self, &camera, &transform);
        return transform;
    }
}

public readonly unsafe partial struct Setup
{
    public ref readonly SetupTraits Traits => ref *traits;

    public ReadOnlySpan<uint> PlacementKeys => new(placement_keys, (int)placement_count);

    /// <summary>A frame for each part, for each key.</summary>
    public ReadOnlySpan<Frame> PlacementFrames => new(placement_frames, checked((int)(placement_count * part_count)));

    /// <summary>Writes a transform for each part.</summary>
    public void GetRestPose(Span<Transform> pose)
    {
        Poses.CheckRoom(pose, part_count);
        fixed (Setup* self = &this)
        fixed (Transform* first = pose) acp_rest_pose(self, first);
    }

    /// <summary>Writes a transform for each part. False if the setup has no such placement.</summary>
    public bool TryGetPlacementPose(uint key, Span<Transform> pose)
    {
        Poses.CheckRoom(pose, part_count);
        fixed (Setup* self = &this)
        fixed (Transform* first = pose) return acp_placement_pose(self, key, first).IsFound();
    }
}

internal static class Poses
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void CheckRoom(ReadOnlySpan<Transform> pose, uint partCount) =>
        ArgumentOutOfRangeException.ThrowIfLessThan((uint)pose.Length, partCount, "pose.Length");
}

public readonly unsafe partial struct Animation
{
    /// <summary>Part p of frame f is at f * PartCount + p.</summary>
    public ReadOnlySpan<Frame> PartFrames => new(part_frames, checked((int)(part_count * frame_count)));

    /// <summary>One for each frame, or none.</summary>
    public ReadOnlySpan<Frame> RootFrames => root_frames == null ? [] : new(root_frames, (int)frame_count);

    public ReadOnlySpan<Hook> HooksOf(uint frame)
    {
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(frame, frame_count);
        return Hooks[(int)hook_starts[frame]..(int)hook_starts[frame + 1]];
    }
}

public readonly unsafe partial struct PaletteSet
{
    public ReadOnlySpan<uint> PaletteIds => new(palette_ids, (int)palette_count);
}

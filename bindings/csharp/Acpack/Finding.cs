using System.Runtime.CompilerServices;

namespace Acpack;

/// <summary>What <see cref="Pack.Find"/> can look up by id.</summary>
public unsafe interface IAsset<T> where T : unmanaged
{
    internal static abstract Kind Kind { get; }

    internal static abstract Result Find(acp_pack* pack, uint id, T* asset);
}

public sealed unsafe partial class Pack
{
    /// <summary>Finds an asset, as in <c>pack.Find&lt;Mesh&gt;(id)</c>, or throws.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public T Find<T>(uint id) where T : unmanaged, IAsset<T>
    {
        T asset;
        Result result = T.Find(Handle, id, &asset);
        return result == Result.Ok ? asset : throw Failure(result, T.Kind, id);
    }

    /// <summary>False if the pack lacks the asset. Damage is still thrown.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryFind<T>(uint id, out T asset) where T : unmanaged, IAsset<T>
    {
        Result result;
        fixed (T* found = &asset) result = T.Find(Handle, id, found);
        if (result == Result.Ok) return true;
        asset = default;
        return result == Result.Damaged ? throw Failure(result, T.Kind, id) : false;
    }

    /// <summary>Checks the result of a call that is about one asset, and names that on failure.</summary>
    internal void Check(Result result, Kind kind, uint id)
    {
        if (result != Result.Ok) throw Failure(result, kind, id);
    }

    private PackException Failure(Result result, Kind kind, uint id)
    {
        string name = Utf8.Read(acp_get_kind((uint)kind)->name);
        return result == Result.LeftOut && FindProblem(kind, id) is Problem problem
            ? new(result, $"left out {name} {problem}") { Problems = [problem] }
            : new(result, $"{name} 0x{id:X8}: {result.Text()}");
    }
}

public unsafe partial struct Mesh : IAsset<Mesh>
{
    static Kind IAsset<Mesh>.Kind => Kind.Mesh;

    static Result IAsset<Mesh>.Find(acp_pack* pack, uint id, Mesh* asset) => acp_find_mesh(pack, id, asset);
}

public unsafe partial struct Setup : IAsset<Setup>
{
    static Kind IAsset<Setup>.Kind => Kind.Setup;

    static Result IAsset<Setup>.Find(acp_pack* pack, uint id, Setup* asset) =>
        acp_find_setup(pack, id, asset);
}

public unsafe partial struct Texture : IAsset<Texture>
{
    static Kind IAsset<Texture>.Kind => Kind.Texture;

    static Result IAsset<Texture>.Find(acp_pack* pack, uint id, Texture* asset) =>
        acp_find_texture(pack, id, asset);
}

public unsafe partial struct Palette : IAsset<Palette>
{
    static Kind IAsset<Palette>.Kind => Kind.Palette;

    static Result IAsset<Palette>.Find(acp_pack* pack, uint id, Palette* asset) =>
        acp_find_palette(pack, id, asset);
}

public unsafe partial struct Cell : IAsset<Cell>
{
    static Kind IAsset<Cell>.Kind => Kind.Cell;

    static Result IAsset<Cell>.Find(acp_pack* pack, uint id, Cell* asset) => acp_find_cell(pack, id, asset);
}

public unsafe partial struct Landblock : IAsset<Landblock>
{
    static Kind IAsset<Landblock>.Kind => Kind.Landblock;

    static Result IAsset<Landblock>.Find(acp_pack* pack, uint id, Landblock* asset) =>
        acp_find_landblock(pack, id, asset);
}

public unsafe partial struct Scene : IAsset<Scene>
{
    static Kind IAsset<Scene>.Kind => Kind.Scene;

    static Result IAsset<Scene>.Find(acp_pack* pack, uint id, Scene* asset) =>
        acp_find_scene(pack, id, asset);
}

public unsafe partial struct Animation : IAsset<Animation>
{
    static Kind IAsset<Animation>.Kind => Kind.Animation;

    static Result IAsset<Animation>.Find(acp_pack* pack, uint id, Animation* asset) =>
        acp_find_animation(pack, id, asset);
}

public unsafe partial struct MotionTable : IAsset<MotionTable>
{
    static Kind IAsset<MotionTable>.Kind => Kind.MotionTable;

    static Result IAsset<MotionTable>.Find(acp_pack* pack, uint id, MotionTable* asset) =>
        acp_find_motion_table(pack, id, asset);
}

public unsafe partial struct PaletteSet : IAsset<PaletteSet>
{
    static Kind IAsset<PaletteSet>.Kind => Kind.PaletteSet;

    static Result IAsset<PaletteSet>.Find(acp_pack* pack, uint id, PaletteSet* asset) =>
        acp_find_palette_set(pack, id, asset);
}

public unsafe partial struct Clothing : IAsset<Clothing>
{
    static Kind IAsset<Clothing>.Kind => Kind.Clothing;

    static Result IAsset<Clothing>.Find(acp_pack* pack, uint id, Clothing* asset) =>
        acp_find_clothing(pack, id, asset);
}

public unsafe partial struct Script : IAsset<Script>
{
    static Kind IAsset<Script>.Kind => Kind.Script;

    static Result IAsset<Script>.Find(acp_pack* pack, uint id, Script* asset) =>
        acp_find_script(pack, id, asset);
}

public unsafe partial struct ScriptTable : IAsset<ScriptTable>
{
    static Kind IAsset<ScriptTable>.Kind => Kind.ScriptTable;

    static Result IAsset<ScriptTable>.Find(acp_pack* pack, uint id, ScriptTable* asset) =>
        acp_find_script_table(pack, id, asset);
}

public unsafe partial struct Material : IAsset<Material>
{
    static Kind IAsset<Material>.Kind => Kind.Material;

    static Result IAsset<Material>.Find(acp_pack* pack, uint id, Material* asset)
    {
        Material* found;
        Result result = acp_find_material(pack, id, &found);
        if (result == Result.Ok) *asset = *found;
        return result;
    }
}

public unsafe partial struct ParticleSettings : IAsset<ParticleSettings>
{
    static Kind IAsset<ParticleSettings>.Kind => Kind.Emitter;

    static Result IAsset<ParticleSettings>.Find(acp_pack* pack, uint id, ParticleSettings* asset)
    {
        ParticleSettings* found;
        Result result = acp_find_emitter(pack, id, &found);
        if (result == Result.Ok) *asset = *found;
        return result;
    }
}

using System.Runtime.CompilerServices;

namespace Acpack;

/// <summary>A mapped pack. Any number of threads may use it at once.</summary>
/// <remarks>
/// .NET cannot tell when a span of mapped memory is dead. So once a pack has given out anything that points
/// into it, it stays mapped until the process ends or <see cref="DangerousUnmap"/> is called.
/// </remarks>
public sealed unsafe partial class Pack : IDisposable
{
    private readonly Owned<acp_pack> owner;
    private readonly object gate = new();
    private bool isLent, isDisposed;
    private volatile acp_pack* lent; // null before the first view, and after Dispose

    private Pack(acp_pack* pack) => owner = new(pack, &acp_close);

    /// <summary>The release of the C library, such as "1.2.0".</summary>
    public static string Version => Utf8.Read(acp_version());

    /// <summary>The one recipe that the C library reads.</summary>
    public static uint Recipe => acp_recipe();

    /// <summary>For <see cref="Native"/>. Like a view, it keeps the pack mapped.</summary>
    public acp_pack* Handle
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get
        {
            acp_pack* pack = lent;
            return pack != null ? pack : Lend();
        }
    }

    public static Pack Open(string path)
    {
        acp_error error;
        fixed (byte* text = Utf8.Path(path)) return new(Results.Made(acp_open(text, &error), &error));
    }

    /// <summary>Refuses further calls. Views, spans, worlds and players that exist go on working.</summary>
    public void Dispose()
    {
        lock (gate)
        {
            lent = null;
            isDisposed = true;
            owner.Dispose();
        }
    }

    /// <summary>
    /// Disposes of the pack and unmaps it, which on Windows lets an update replace the file. Any later use of
    /// what came from the pack may end the process.
    /// </summary>
    public void DangerousUnmap()
    {
        lock (gate)
        {
            Dispose();
            if (isLent) owner.DangerousRelease();
            isLent = false;
        }
    }

    private acp_pack* Lend()
    {
        lock (gate)
        {
            using var pack = Use();
            // A second lease, which only DangerousUnmap ends.
            if (!isLent) owner.DangerousAddRef(ref isLent);
            return lent = pack.Pointer;
        }
    }

    // ---- These calls give out no view, so they leave Dispose free to unmap. ----

    public PackInfo GetInfo()
    {
        using var pack = Use();
        acp_info info;
        acp_get_info(pack.Pointer, &info);
        ReadOnlySpan<Source> sources = info.sources;
        return new(info.size, info.encoder_id, info.format_version, info.recipe, sources.ToArray());
    }

    /// <summary>Checks every byte and every reference, and decodes every image.</summary>
    public void Verify()
    {
        using var pack = Use();
        acp_error error;
        acp_verify(pack.Pointer, &error).Check(&error);
    }

    /// <summary>False if the release that baked the pack did not know the kind.</summary>
    public bool Has(Kind kind)
    {
        using var pack = Use();
        return acp_has_kind(pack.Pointer, (uint)kind) != 0;
    }

    /// <summary>In ascending order.</summary>
    public uint[] GetIds(Kind kind)
    {
        using var pack = Use();
        uint[] ids = new uint[acp_count(pack.Pointer, (uint)kind)];
        fixed (uint* first = ids)
        {
            for (uint i = 0; i < ids.Length; i++) acp_id_at(pack.Pointer, (uint)kind, i, first + i).Check();
        }
        return ids;
    }

    /// <summary>What was wrong in the DATs.</summary>
    public Problem[] GetProblems()
    {
        using var pack = Use();
        return Table<Problem>(pack.Pointer, &acp_get_problems).ToArray();
    }

    /// <summary>The problem of one asset, whether or not it was left out.</summary>
    public Problem? FindProblem(Kind kind, uint id)
    {
        using var pack = Use();
        Problem* problem;
        return acp_find_problem(pack.Pointer, (uint)kind, id, &problem).IsFound() ? *problem : null;
    }

    private Owned<acp_pack>.Lease Use()
    {
        ObjectDisposedException.ThrowIf(isDisposed, this);
        return owner.Use();
    }
}

/// <summary>Equal DATs and encoder ids give equal packs. The sources are by <see cref="Dat"/>.</summary>
public sealed record PackInfo(
    ulong Size, ulong EncoderId, uint FormatVersion, uint Recipe, IReadOnlyList<Source> Sources);

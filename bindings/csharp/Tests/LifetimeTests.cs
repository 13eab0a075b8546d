using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Acpack.Tests;

/// <summary>Most of these would fail by ending the process.</summary>
internal static class LifetimeTests
{
    public static void SpansAndObjectsOutliveDispose()
    {
        Pack pack = OpenSample();
        ReadOnlySpan<Vertex> vertices = pack.Vertices;
        Vertex[] copy = vertices.ToArray();
        var (setup, player, view) = (pack.Find<Setup>(Hob), new Player(pack, Hob), ViewOfSpot(pack));
        var (world, effects) = (new World(pack), new Effects(pack, Fire));
        pack.Dispose();
        pack.Dispose();
        Collect();

        Check(SameBytes(vertices, copy));
        Check(setup.Parts[0].MeshId != 0 && player.Play(Walk));
        Check(WholeFrame(world, view).Commands.Length > 0);
        effects.Update(0.1, Transform.Identity);
        Throws<ObjectDisposedException>(() => pack.Find<Mesh>(Cottage));
        Throws<ObjectDisposedException>(() => pack.GetInfo());
    }

    public static void ASpanOutlivesItsCollectedPack()
    {
        ReadOnlySpan<Vertex> vertices = VerticesOfAForgottenPack(out WeakReference forgotten);
        Collect();
        Check(!forgotten.IsAlive);
        using Pack pack = OpenSample();
        Check(SameBytes(vertices, pack.Vertices));
    }

    public static void AFramesSpanKeepsItsMemoryAndOnlyForSoLong()
    {
        Collect();
        long before = GC.GetTotalMemory(false), held = HoldInstances();
        Collect();
        Check(held - before > 10_000_000 && GC.GetTotalMemory(false) - before < 1_000_000);
    }

    public static void AnActorListKeepsItsAppearances()
    {
        using Pack pack = OpenSample();
        ActorList actors = new();
        WeakReference appearance = AddForgottenHob(pack, actors);
        Collect();
        Check(appearance.IsAlive);
        actors.Clear();
        Collect();
        Check(!appearance.IsAlive);
    }

    public static void APackThatGaveNoViewIsUnmapped()
    {
        string path = CopyOfPack("no-view.acpack");
        using (Pack pack = Pack.Open(path))
        {
            pack.Verify();
            Check(pack.GetInfo().Size > 0 && pack.GetIds(Kind.Mesh).Length > 0 && pack.GetProblems().Length == 0);
            Check(IsMapped(path));
        }
        Check(!IsMapped(path));

        OpenAndForget(path);
        Collect();
        Check(!IsMapped(path));
    }

    public static void APackThatGaveAViewIsUnmappedOnlyOnRequest()
    {
        string path = CopyOfPack("view.acpack");
        Pack pack = Pack.Open(path);
        pack.Find<Mesh>(Cottage);
        pack.Dispose();
        Check(IsMapped(path));
        pack.DangerousUnmap();
        pack.DangerousUnmap();
        Check(!IsMapped(path));
    }

    public static void DisposeWaitsForCallsOnOtherThreads()
    {
        Action<Pack>[] calls =
            [pack => pack.Verify(), pack => Check(pack.Find<Mesh>(Cottage).Draws[0].Command.IndexCount > 0)];
        for (int round = 0; round < 20; round++)
        {
            var (pack, call) = (OpenSample(), calls[round % 2]);
            using ManualResetEventSlim started = new();
            var user = Task.Run(() => Throws<ObjectDisposedException>(() =>
            {
                for (started.Set(); ;) call(pack);
            }));
            started.Wait();
            Thread.Sleep(round / 2);
            pack.Dispose();
            user.Wait();
        }
    }

    public static void DefaultViewsAreHarmless()
    {
        using Pack pack = OpenSample();
        Landblock village = pack.Find<Landblock>(Village);
        Check(default(Mesh).Draws.IsEmpty && default(Change).Patch.IsEmpty && default(Mesh).SelectLod(1) == 0);
        Check(!default(Cell).Sees(0) && default(Cell).ListVisible().Length == 0);
        Check(!default(Setup).TryGetPlacementPose(0, []));
        Fails(Result.BadArgument, () => default(Texture).GetLayout(ReadFlags.AllLevels));
        default(Setup).GetRestPose([]);
        Throws<InvalidOperationException>(() => default(Region).GetGroundHeight(village, 1, 1));
        Throws<InvalidOperationException>(() => _ = default(Landblock).Terrain);
        Fails(Result.NotFound, () => pack.GetRegion().GetFooting(default, 1, 1));
        Fails(Result.NotFound, () => pack.CellAt(default, 0));
    }

    private static void Collect()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
        GC.Collect(GC.MaxGeneration, GCCollectionMode.Aggressive, blocking: true, compacting: true);
    }

    private static bool IsMapped(string path)
    {
        if (OperatingSystem.IsLinux())
            return File.ReadAllText("/proc/self/maps").Contains(path, StringComparison.Ordinal);
        try
        {
            // Windows will not cut a mapped file short.
            File.Copy(PackPath, path, overwrite: true);
            return false;
        }
        catch (Exception refusal) when (refusal is IOException or UnauthorizedAccessException)
        {
            return true;
        }
    }

    /// <summary>Gives the size of the heap while only a span refers to a world.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static long HoldInstances()
    {
        ReadOnlySpan<FrameInstance> instances = InstancesOfAForgottenWorld(out WeakReference forgotten);
        byte[] copy = MemoryMarshal.AsBytes(instances).ToArray();
        Collect();
        long held = GC.GetTotalMemory(false);
        Check(!forgotten.IsAlive && copy.Length > 0 && MemoryMarshal.AsBytes(instances).SequenceEqual(copy));
        return held;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static ReadOnlySpan<FrameInstance> InstancesOfAForgottenWorld(out WeakReference forgotten)
    {
        using Pack pack = OpenSample();
        FrameData frame = WholeFrame(new(pack), ViewOfSpot(pack));
        forgotten = new(frame);
        return frame.Instances;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static ReadOnlySpan<Vertex> VerticesOfAForgottenPack(out WeakReference forgotten)
    {
        Pack pack = OpenSample();
        forgotten = new(pack);
        return pack.Vertices;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static WeakReference AddForgottenHob(Pack pack, ActorList actors)
    {
        Appearance appearance = new(pack, Hob);
        actors.Add(new(Hob, Transform.Identity), 0, appearance);
        return new(appearance);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void OpenAndForget(string path) => Pack.Open(path);
}

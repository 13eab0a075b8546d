using System.Runtime.InteropServices;

namespace Acpack;

/// <summary>
/// Indirect commands for instances of your choice, with offsets into the pack's whole pools. It is for a
/// client that does its own culling. One thread uses it at a time.
/// </summary>
public sealed unsafe class DrawList(Pack pack)
{
    private readonly List<Instance> instances = [];
    private readonly List<Appearance> owners = []; // of the memory that the instances point to
    private ulong[] sortScratch = [];
    private Pinned<DrawCommand> commands;
    private Pinned<DrawData> data;
    private Pinned<Run> runs;
    private Pinned<DeferredDraw> scratch;
    private acp_draw_list raw;

    // The results of Build. The next one overwrites them.
    public ReadOnlySpan<DrawCommand> Commands => commands.Items.AsSpan(0, (int)raw.draw_count);
    public ReadOnlySpan<DrawData> Data => data.Items.AsSpan(0, (int)raw.draw_count);
    public ReadOnlySpan<Run> Runs => runs.Items.AsSpan(0, (int)raw.run_count);
    public int FirstClipRun => (int)raw.first_clip_run;
    public int FirstAlphaRun => (int)raw.first_alpha_run;

    /// <summary>Instances and swaps that name what the pack lacks.</summary>
    public int MissingCount => (int)raw.missing_count;

    /// <summary>Forgets the instances.</summary>
    public void Clear()
    {
        instances.Clear();
        owners.Clear();
    }

    public void Add(Instance instance, Appearance? appearance = null)
    {
        if (appearance is not null)
        {
            owners.Add(appearance);
            instance.appearance = appearance.Address;
        }
        instances.Add(instance);
    }

    /// <summary>Puts the instances in the order that blending needs.</summary>
    public void SortFarToNear(Vector3 camera)
    {
        if (sortScratch.Length < 2 * instances.Count) sortScratch = new ulong[2 * instances.Capacity];
        fixed (Instance* first = CollectionsMarshal.AsSpan(instances))
        fixed (ulong* words = sortScratch)
            acp_sort_far_to_near(pack.Handle, &camera, first, (uint)instances.Count, words).Check();
        GC.KeepAlive(this);
    }

    /// <summary>The camera picks the levels of detail; without one, they are those for a distance of 0.</summary>
    public void Build(Vector3? camera = null, DrawFlags flags = DrawFlags.None, TargetFlags target = TargetFlags.None)
    {
        Vector3 eye = camera.GetValueOrDefault();
        acp_draw_options options = new() { flags = (uint)flags, target = (uint)target };
        if (camera is not null) options.camera = &eye;
        while (true)
        {
            Result result;
            fixed (Instance* first = CollectionsMarshal.AsSpan(instances))
            fixed (acp_draw_list* list = &raw)
                result = acp_build_draw_list(pack.Handle, first, (uint)instances.Count, &options, list);
            if (result == Result.Ok) return;
            uint needed = raw.draw_count;
            raw.draw_count = 0;
            if (result != Result.TooSmall) result.Check();
            Grow(checked((int)(needed + needed / 2)));
        }
    }

    private void Grow(int capacity)
    {
        (commands, data, runs, scratch) = (new(capacity), new(capacity), new(capacity), new(capacity));
        raw = new()
        {
            commands = commands.Address,
            data = data.Address,
            runs = runs.Address,
            scratch = scratch.Address,
            capacity = (uint)capacity,
        };
    }
}

public sealed unsafe partial class Pack
{
    /// <summary>Takes a cell or a landblock apart into pieces that draw the same, to cull and sort them.</summary>
    public Instance[] Split(Instance whole)
    {
        uint count;
        Result result = acp_split_instance(Handle, &whole, null, 0, &count);
        if (result != Result.TooSmall) result.Check();
        var pieces = new Instance[count];
        fixed (Instance* first = pieces) acp_split_instance(Handle, &whole, first, count, &count).Check();
        return pieces;
    }
}

namespace Acpack;

/// <summary>A thread count of 0 uses all cores. The pack's bytes do not depend on it.</summary>
public sealed record BakeOptions(
    string DatDirectory, string OutputPath, BakeFlags Flags = BakeFlags.None, uint ThreadCount = 0);

/// <summary>With no DAT directory, the pack is migrated alone. With no output, it is replaced.</summary>
public sealed record UpdateOptions(
    string PackPath,
    string? DatDirectory = null,
    string? OutputPath = null,
    UpdateFlags Flags = UpdateFlags.None,
    uint ThreadCount = 0);

/// <summary>What was done, and the problems that were met in the DATs.</summary>
public sealed record BakeResult(UpdateAction Action, BakeReport Report, IReadOnlyList<Problem> Problems);

/// <summary>What an update would do.</summary>
public sealed unsafe class UpdatePlan
{
    internal UpdatePlan(UpdateOptions options, acb_plan raw)
    {
        (Options, Raw) = (options, raw);
        Reason = Utf8.Read(&raw.reason);
    }

    public UpdateOptions Options { get; }
    public UpdateAction Action => (UpdateAction)Raw.action;
    public bool NeedsDats => Raw.needs_dats != 0;

    /// <summary>0 when there is no pack, or its header is damaged.</summary>
    public uint PackRecipe => Raw.pack_recipe;

    /// <summary>One sentence for the player.</summary>
    public string Reason { get; }

    internal acb_plan Raw { get; }

    /// <summary>Whether the file changed, appeared or went.</summary>
    public bool HasChanged(Dat dat) => (Raw.changed_dats >> (int)dat & 1) != 0;
}

/// <summary>
/// Makes packs and keeps them current. Each task has a thread of its own, on which it reports progress.
/// Cancelling it, or throwing from a report, stops the work and leaves the old pack as it was.
/// </summary>
public static unsafe class Baker
{
    /// <summary>The game's directory, or null. Use it for a first bake only.</summary>
    public static string? FindDatDirectory()
    {
        acb_path directory;
        return acb_find_dat_directory(&directory, null).IsFound() ? Utf8.Read(&directory.text) : null;
    }

    /// <summary>Which images a pack's textures were made from.</summary>
    public static Art GetArt(string packPath)
    {
        Art art;
        acp_error error;
        fixed (byte* path = Utf8.Path(packPath)) acb_get_art(path, &art, &error).Check(&error);
        return art;
    }

    public static Task<BakeResult> BakeAsync(
        BakeOptions options, IProgress<BakeProgress>? progress = null, CancellationToken cancellation = default) =>
        Job.Start(job => Bake(job, options), progress, cancellation);

    /// <summary>Does whatever the pack needs. A launcher calls it at every start, before opening the pack.</summary>
    public static Task<BakeResult> UpdateAsync(
        UpdateOptions options, IProgress<BakeProgress>? progress = null, CancellationToken cancellation = default) =>
        Job.Start(job => Update(job, options, default, &acb_update), progress, cancellation);

    /// <summary>Says what an update would do, and never changes the pack.</summary>
    public static Task<UpdatePlan> PlanUpdateAsync(
        UpdateOptions options, IProgress<BakeProgress>? progress = null, CancellationToken cancellation = default) =>
        Job.Start(job => Plan(job, options), progress, cancellation);

    /// <summary>Carries out a plan. If the files have changed since, it does what they need now.</summary>
    public static Task<BakeResult> ApplyAsync(
        UpdatePlan plan, IProgress<BakeProgress>? progress = null, CancellationToken cancellation = default) =>
        Job.Start(job => Update(job, plan.Options, plan.Raw, &acb_apply_plan), progress, cancellation);

    private static BakeResult Bake(Job job, BakeOptions options)
    {
        BakeReport report;
        acb_bake_options raw = new()
        {
            dat_directory = job.Path(options.DatDirectory),
            output_path = job.Path(options.OutputPath),
            thread_count = options.ThreadCount,
            flags = (uint)options.Flags,
            observer = job.Observer,
        };
        acp_error error;
        job.Check(acb_bake(&raw, &report, &error), &error);
        return new(UpdateAction.Bake, report, job.Problems);
    }

    private static UpdatePlan Plan(Job job, UpdateOptions options)
    {
        acb_update_options raw = ToRaw(job, options);
        acb_plan plan;
        acp_error error;
        job.Check(acb_plan_update(&raw, &plan, &error), &error);
        return new(options, plan);
    }

    private static BakeResult Update(
        Job job,
        UpdateOptions options,
        acb_plan plan,
        delegate*<acb_update_options*, acb_plan*, BakeReport*, acp_error*, Result> update)
    {
        acb_update_options raw = ToRaw(job, options);
        BakeReport report;
        acp_error error;
        job.Check(update(&raw, &plan, &report, &error), &error);
        return new((UpdateAction)plan.action, report, job.Problems);
    }

    private static acb_update_options ToRaw(Job job, UpdateOptions options) => new()
    {
        pack_path = job.Path(options.PackPath),
        dat_directory = options.DatDirectory is null ? null : job.Path(options.DatDirectory),
        output_path = options.OutputPath is null ? null : job.Path(options.OutputPath),
        thread_count = options.ThreadCount,
        flags = (uint)options.Flags,
        observer = job.Observer,
    };
}

using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Acpack;

/// <summary>The work is that of the whole task, not of the phase, in no fixed unit.</summary>
public readonly record struct BakeProgress(string Phase, ulong Completed, ulong Total, uint LeftOutCount)
{
    public double Fraction => Total == 0 ? 0 : (double)Completed / Total;
}

/// <summary>One call of the baker: its paths, its progress and its problems.</summary>
internal sealed unsafe class Job(IProgress<BakeProgress>? progress, CancellationToken cancellation)
{
    private readonly List<Pinned<byte>> paths = [];
    private void* context;
    private BakeProgress last;

    public List<Problem> Problems { get; } = [];

    public acb_observer Observer => new() { on_progress = &OnProgress, on_problem = &OnProblem, user = context };

    public static Task<T> Start<T>(Func<Job, T> work, IProgress<BakeProgress>? progress, CancellationToken cancellation)
    {
        return Task.Factory.StartNew(Run, cancellation, TaskCreationOptions.LongRunning, TaskScheduler.Default);

        T Run()
        {
            Job job = new(progress, cancellation);
            Callback<Job> callback = new(job);
            job.context = callback.Context;
            return work(job);
        }
    }

    /// <summary>The path for C, for as long as the job lasts.</summary>
    public byte* Path(string path, [CallerArgumentExpression(nameof(path))] string name = "")
    {
        byte[] text = Utf8.Path(path, name);
        paths.Add(new(text.Length));
        text.CopyTo(paths[^1].Items, 0);
        return paths[^1].Address;
    }

    public void Check(Result result, acp_error* error)
    {
        Unsafe.AsRef<Callback<Job>>(context).ThrowIfFailed();
        if (result == Result.Cancelled) cancellation.ThrowIfCancellationRequested();
        if (result != Result.Ok) throw new PackException(result, Utf8.Read(&error->message)) { Problems = Problems };
    }

    [UnmanagedCallersOnly(CallConvs = [typeof(CallConvCdecl)])]
    private static int OnProgress(void* context, acb_progress* progress) =>
        Callback<Job>.Run(context, *progress, static (job, now) => job.Report(now) ? 0 : 1, refusal: 1);

    [UnmanagedCallersOnly(CallConvs = [typeof(CallConvCdecl)])]
    private static void OnProblem(void* context, Problem* problem) =>
        Callback<Job>.Run(context, *problem, static (job, met) => { job.Problems.Add(met); return true; }, false);

    /// <summary>False to stop.</summary>
    private bool Report(acb_progress raw)
    {
        BakeProgress now = new(Utf8.Read(raw.phase), raw.completed, raw.total, raw.left_out_count);
        if (now != last) progress?.Report(last = now);
        return !cancellation.IsCancellationRequested;
    }
}

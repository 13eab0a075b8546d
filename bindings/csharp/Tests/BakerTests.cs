namespace Acpack.Tests;

internal static class BakerTests
{
    public static void AnUpdateBakesOnce()
    {
        UpdateOptions options = new(InScratch("üpdated.acpack"), DatDirectory);
        Fails(Result.NeedsDats, () => Wait(Baker.UpdateAsync(options with { DatDirectory = null })));
        UpdatePlan plan = Wait(Baker.PlanUpdateAsync(options));
        Check(plan is { Action: UpdateAction.Bake, NeedsDats: true, Reason.Length: > 10 });

        List<BakeProgress> reports = [];
        BakeResult result = Wait(Baker.ApplyAsync(plan, new Listener(report =>
        {
            GC.Collect();
            reports.Add(report);
        })));
        Check(reports.Count > 2 && reports[^1].Fraction > reports[0].Fraction && reports[^1].Phase != "");
        Equal((long)result.Report.OutputSize, new FileInfo(options.PackPath).Length);
        using Pack baked = Pack.Open(options.PackPath), sample = OpenSample();
        Check(SameBytes(baked.Vertices, sample.Vertices));
        Equal(Wait(Baker.UpdateAsync(options)).Action, UpdateAction.None);
        Equal(Baker.GetArt(options.PackPath).DeclinesHighres, 0u);
    }

    public static void CancellingStopsAnUpdate()
    {
        using CancellationTokenSource source = new();
        UpdateOptions options = new(InScratch("cancelled.acpack"), DatDirectory);
        Task<BakeResult> task = Baker.UpdateAsync(options, new Listener(_ => source.Cancel()), source.Token);
        Equal(Throws<OperationCanceledException>(() => Wait(task)).CancellationToken, source.Token);
        Throws<OperationCanceledException>(() => Wait(Baker.UpdateAsync(options, null, source.Token)));
        Check(task.IsCanceled && !File.Exists(options.PackPath));
    }

    public static void AnExceptionFromProgressStopsABakeAndComesBack()
    {
        BakeOptions options = new(DatDirectory, InScratch("thrown.acpack"));
        TimeoutException thrown = new();
        Equal(Throws<TimeoutException>(() => Wait(Baker.BakeAsync(options, new Listener(_ => throw thrown)))), thrown);
        Check(!File.Exists(options.OutputPath));
    }

    public static void ProblemsComeWithTheResultOrTheFailure()
    {
        BakeOptions options = new(InTestData("oddities"), InScratch("oddities.acpack"));
        var strict = Fails(Result.HasProblems, () => Wait(Baker.BakeAsync(options with { Flags = BakeFlags.Strict })));
        IReadOnlyList<Problem> problems = Wait(Baker.BakeAsync(options)).Problems;
        using Pack pack = Pack.Open(options.OutputPath);
        Check(problems.SequenceEqual(pack.GetProblems()) && problems.SequenceEqual(strict.Problems));
        Check(problems.Any(problem => problem.ToString().EndsWith(" has no material", StringComparison.Ordinal)));
    }

    public static void TheDatsGiveRecordsAndImages()
    {
        using Pack pack = OpenSample();
        using Dats dats = Dats.Open(DatDirectory);
        using TextureDecoder decoder = new();
        Check(dats.ListRecords(Dat.Portal).Any(record => record.Id == Cottage));
        Equal(BitConverter.ToUInt32(dats.Read(Cottage)), Cottage);
        Fails(Result.NotFound, () => dats.Read(Cottage, Dat.Cell));
        Check((uint)Dat.Language == Interop.Native.ACB_DAT_LANGUAGE && dats.ListRecords(Dat.Language).Length == 0);
        uint paletted = pack.GetIds(Kind.Texture).First(id => pack.Find<Texture>(id).PaletteId != 0);
        Check(dats.ReadImage(paletted).Pixels.SequenceEqual(decoder.Read(pack, paletted, ReadFlags.AsRgba8)));
    }

    /// <summary>scripts/test-csharp sets ACBAKE_DAT_DIR, because C does not see a variable that .NET sets.</summary>
    public static void TheDatDirectoryIsFoundWhileItIsThere()
    {
        Equal(Baker.FindDatDirectory(), DatDirectory);
        Directory.Move(DatDirectory, InScratch("moved"));
        string? found = Baker.FindDatDirectory();
        Directory.Move(InScratch("moved"), DatDirectory);
        Equal(found, null);
    }

    private static T Wait<T>(Task<T> task) => task.GetAwaiter().GetResult();

    private sealed class Listener(Action<BakeProgress> hear) : IProgress<BakeProgress>
    {
        public void Report(BakeProgress value) => hear(value);
    }
}

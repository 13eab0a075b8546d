namespace Acpack.Tests;

/// <summary>The sample world, whose ids are in examples/sample_world.</summary>
internal static class Sample
{
    public const uint Village = 0xA9B4FFFF, DungeonRoom = 0x01900100, Cottage = 0x01000001, Flame = 0x0100001B;
    public const uint Hob = 0x02000005, Fire = 0x02000007, Coat = 0x10000001;
    public const uint Walk = 0x45000005, Wave = 0x13000087;

    public static string Checkout { get; set; } = "";
    public static string Scratch { get; set; } = "";
    public static string DatDirectory => InScratch("dats");
    public static string PackPath => InScratch("sample.acpack");

    public static string InScratch(string name) => Path.Combine(Scratch, name);

    public static string InTestData(string name) => Path.Combine(Checkout, "tests", "data", name);

    public static Pack OpenSample() => Pack.Open(PackPath);

    /// <summary>A conformance set, for what the sample lacks.</summary>
    public static Pack OpenSet(string name)
    {
        string path = InScratch($"{name}-set.acpack");
        Baker.UpdateAsync(new(path, InTestData(name))).Wait();
        return Pack.Open(path);
    }

    public static string CopyOfPack(string name)
    {
        File.Copy(PackPath, InScratch(name), overwrite: true);
        return InScratch(name);
    }

    /// <summary>On the ground, south of the cottage.</summary>
    public static Vector3 Spot(Pack pack) =>
        new(84, 96, pack.GetRegion().GetGroundHeight(pack.Find<Landblock>(Village), 84, 96));

    public static View ViewOfSpot(Pack pack) => new()
    {
        CellId = Village,
        Eye = Spot(pack) + new Vector3(0, -6, 2),
        Forward = Vector3.UnitY,
        FieldOfView = 60,
        Aspect = 1,
    };

    public static Outfit WithCoat(Pack pack)
    {
        Outfit outfit = new();
        Check(outfit.Wear(pack, Hob, Coat, 1, 0.9));
        return outfit;
    }

    public static void UploadAll(World world)
    {
        while (world.TryGetChange(out Change change))
        {
            if (change.Arrived) Check(world.SetUploaded(change.Resource, new Upload()));
        }
    }

    public static FrameData WholeFrame(World world, View view, ActorList? actors = null)
    {
        world.BuildFrame(view, actors);
        UploadAll(world);
        return world.BuildFrame(view, actors);
    }
}

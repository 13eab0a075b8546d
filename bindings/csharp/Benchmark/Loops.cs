namespace Acpack.Benchmark;

/// <summary>The loops of bindings/overhead.c. Each gives a checksum, which must equal C's.</summary>
internal sealed class Loops : IDisposable
{
    private const int Creatures = 100, MostParts = 256, LookupCount = 20000, TextureCount = 16, Steps = 10;

    private readonly Pack pack;
    private readonly World world;
    private readonly View view;
    private readonly TextureDecoder decoder = new();
    private readonly DrawList list;
    private readonly ActorList actors = new();
    private readonly uint[] meshIds, textureIds;
    private readonly Player[] players;
    private readonly Appearance[] appearances;
    private readonly byte[] texels = new byte[1 << 24];

    public Loops(string path, uint cellId, Vector3 eye)
    {
        pack = Pack.Open(path);
        (world, list) = (new(pack, new() { Radius = 2 }), new(pack));
        view = new() { CellId = cellId, Eye = eye, Forward = new(-1, 0.5f, 0), FieldOfView = 60, Aspect = 2 };
        uint[] meshes = pack.GetIds(Kind.Mesh);
        meshIds = [.. Enumerable.Range(0, LookupCount).Select(i => meshes[i % meshes.Length])];
        textureIds = pack.GetIds(Kind.Texture)[..TextureCount];
        uint setupId = pack.GetIds(Kind.Setup)
            .First(id => new Player(pack, id) is { MotionTableId: not 0, PartCount: <= MostParts });
        players = [.. Enumerable.Range(0, Creatures).Select(_ => new Player(pack, setupId))];
        appearances = [.. players.Select(_ => new Appearance(pack, setupId))];
    }

    public void Dispose()
    {
        decoder.Dispose();
        pack.Dispose();
    }

    public long Lookups()
    {
        long sum = 0;
        foreach (uint id in meshIds)
        {
            if (pack.TryFind(id, out Mesh mesh)) sum += mesh.Draws.Length + mesh.Geometry.Vertices.Length;
        }
        return sum;
    }

    public long Textures()
    {
        long sum = 0;
        foreach (uint id in textureIds)
        {
            decoder.Read(pack, id, texels);
            sum += texels[0];
        }
        return sum;
    }

    public long Motion()
    {
        long sum = 0;
        for (int step = 0; step < Steps; step++)
        {
            for (int i = 0; i < Creatures; i++)
            {
                Player player = players[i];
                player.Advance(1.0 / 60);
                player.GetPose(appearances[i].Pose);
                sum += player.Frame;
            }
        }
        return sum;
    }

    public long DrawList()
    {
        list.Clear();
        list.Add(new(view.CellId | 0xFFFF, Transform.Identity) { Kind = InstanceKind.Landblock });
        list.Build();
        return list.Commands.Length;
    }

    public long Frames() => BuildFrames([]);

    public long Crowd() => BuildFrames(appearances);

    private long BuildFrames(ReadOnlySpan<Appearance> crowd)
    {
        long sum = 0;
        for (int step = 0; step < Steps; step++)
        {
            actors.Clear();
            foreach (Appearance creature in crowd)
                actors.Add(new(creature.ModelId, Transform.At(view.Eye - 5 * Vector3.UnitX)), view.CellId, creature);
            sum += world.BuildFrame(view, actors).Instances.Length;
            while (world.TryGetChange(out Change change))
            {
                if (change.Arrived) world.SetUploaded(change.Resource, new Upload());
            }
        }
        return sum;
    }
}

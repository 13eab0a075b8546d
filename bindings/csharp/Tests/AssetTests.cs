using System.Runtime.InteropServices;

namespace Acpack.Tests;

internal static class AssetTests
{
    public static void FailuresNameTheirCause()
    {
        string missing = Fails(Result.NotFound, () => Pack.Open(InScratch("nö such.acpack"))).Message;
        Check(missing.Contains("nö such.acpack", StringComparison.Ordinal));
        Fails(Result.NotAPack, () => Pack.Open(InScratch("layout.txt")));
        Throws<ArgumentException>(() => Pack.Open(PackPath + "\0.txt"));
        using Pack pack = OpenSample();
        Equal(Fails(Result.NotFound, () => pack.Find<Mesh>(0x0100FFFF)).Message, "mesh 0x0100FFFF: not in the pack");
        Check(pack.TryFind(Cottage, out Mesh mesh) && !pack.TryFind(0, out mesh) && mesh.Draws.IsEmpty);
    }

    public static void DamageIsThrownEvenByTryFind()
    {
        byte[] bytes = File.ReadAllBytes(PackPath);
        using Pack whole = OpenSample();
        var vertices = MemoryMarshal.AsBytes(whole.Find<Mesh>(Cottage).Geometry.Vertices);
        bytes[bytes.AsSpan().IndexOf(vertices)] ^= 1;
        File.WriteAllBytes(InScratch("damaged.acpack"), bytes);
        using Pack pack = Pack.Open(InScratch("damaged.acpack"));
        Fails(Result.Damaged, () => pack.TryFind(Cottage, out Mesh _));
        Fails(Result.Damaged, pack.Verify);
    }

    public static void AnOlderPackLacksMotion()
    {
        using Pack pack = Pack.Open(InTestData("recipe-10.acpack"));
        Check(pack.Has(Kind.Mesh) && !pack.Has(Kind.Animation) && !pack.TryFind(0x03000001, out Animation _));
        Fails(Result.NotBaked, () => pack.Find<Animation>(0x03000001));
    }

    public static void EveryAssetOfTheSampleIsFound()
    {
        using Pack pack = OpenSample();
        void All<T>(Func<T, uint, bool> holds) where T : unmanaged, IAsset<T>
        {
            uint[] ids = pack.GetIds(T.Kind);
            Check(ids.Length > 0 && ids.All(id => holds(pack.Find<T>(id), id)), $"{T.Kind}");
        }
        All<Material>((material, id) => material.Id == id && Pipeline.At(Pipeline.Select(material)).Name != "");
        All<Texture>((texture, id) => texture.Id == id && pack.GetTextureHash(id) != 0);
        All<Palette>((palette, id) => palette.Id == id && palette.Colors.Length >= 256);
        All<Mesh>((mesh, id) => mesh.Id == id && (mesh.Lods.Length > 0 || mesh.SelectLod(9) == id));
        All<Setup>((setup, id) =>
            setup.Id == id && setup.PlacementFrames.Length == setup.PlacementKeys.Length * setup.Parts.Length);
        All<Landblock>((landblock, id) => landblock.Id == id);
        All<Cell>((cell, id) =>
            cell.Id == id && cell.ListVisible().All(cell.Sees) && cell.Bounds.Max.Z > cell.Bounds.Min.Z);
        All<ParticleSettings>((settings, _) => settings.MaxParticles > 0);
        All<Animation>((animation, _) => animation.PartFrames.Length == animation.PartCount * animation.FrameCount
            && animation.Hooks.Length ==
                Enumerable.Range(0, (int)animation.FrameCount).Sum(frame => animation.HooksOf((uint)frame).Length));
        All<MotionTable>((table, _) =>
            table.Styles[0].Style == table.DefaultStyle && table.Clips[0].AnimationId >> 24 == 3);
        All<PaletteSet>((set, _) => set.PaletteIds[0] >> 24 == 4);
        All<Clothing>((clothing, _) => clothing.Bodies[0].SetupId == Hob && clothing.Templates[0].Key == 1);
        All<Script>((script, _) => script.Hooks[^1].Time == script.Length);
        All<Scene>((scene, _) => scene.Objects[0].Frequency > 0);
        Fails(Result.NotFound, () => pack.ChooseScript(0x3400FFFF, 1, 1));
        Throws<ArgumentOutOfRangeException>(() => Pipeline.At(Pipeline.Count));
    }

    public static void AMeshsSpansLieInThePools()
    {
        using Pack pack = OpenSample();
        Mesh mesh = pack.Find<Mesh>(Cottage);
        ReadOnlySpan<Vertex> vertices = mesh.Geometry.Vertices;
        Check(vertices == pack.Vertices.Slice((int)mesh.Geometry.FirstVertex, vertices.Length));
        Check(mesh.Geometry.Indices.Overlaps(pack.Indices) && mesh.Draws.Overlaps(pack.Draws));
        Material material = pack.Materials[(int)mesh.Draws[0].MaterialIndex];
        uint other = pack.GetIds(Kind.Texture).First(id => id != material.TextureId);
        Equal(pack.SwapTexture(material, other).TextureId, other);
        Collision collision = pack.FindMeshCollision(Cottage);
        Check(collision.Nodes.Length > 0 && Math.Abs(collision.Polygons[0].Plane.Normal.Length() - 1) < 1e-4);
    }

    public static void TransformsAgreeWithSystemNumerics()
    {
        var turn = Quaternion.CreateFromAxisAngle(Vector3.UnitZ, MathF.PI / 2);
        Frame frame = new() { Origin = new(1, 2, 3), Rotation = new() { W = turn.W, Z = turn.Z } };
        Equal(frame.Rotation.ToQuaternion(), turn);
        Transform both = frame.ToTransform() * Transform.At(Vector3.UnitX);
        Check(Vector3.Distance(both.Translation, new(1, 3, 3)) < 1e-6);
        Check(Vector3.Distance(Vector3.Transform(Vector3.UnitX, both.ToMatrix()), new(1, 4, 3)) < 1e-6);
        Check(SameBytes<Transform>([Transform.From(both.ToMatrix())], [both]));
    }

    public static void TexturesAreReadAsTheirLayoutSays()
    {
        using Pack pack = OpenSample();
        using TextureDecoder decoder = new();
        Texture texture = pack.Find<Texture>(pack.GetIds(Kind.Texture)[0]);
        ReadOptions padded = new(ReadFlags.AsRgba8 | ReadFlags.AllLevels) { RowAlignment = 4096 };
        TextureLayout layout = texture.GetLayout(padded);
        Check(layout.LevelCount == texture.LevelCount && layout.Levels[0].RowPitch == 4096);
        Equal(texture.GetCopy(padded).Format, TextureFormat.Rgba8);
        byte[] tight = decoder.Read(pack, texture.Id, ReadFlags.AsRgba8), wide = decoder.Read(pack, texture.Id, padded);
        int row = 4 * (int)texture.Width;
        Check(tight.Any(value => value != 0) && tight.AsSpan(row, row).SequenceEqual(wide.AsSpan(4096, row)));
        Fails(Result.TooSmall, () => decoder.Read(pack, texture.Id, tight.AsSpan(1), ReadFlags.AsRgba8));
        decoder.Dispose();
        Throws<ObjectDisposedException>(() => decoder.Read(pack, texture.Id));
    }

    public static void TheGroundHasHeightsLayersAndScenery()
    {
        using Pack pack = OpenSample();
        using TextureDecoder decoder = new();
        var (region, village, ground) = (pack.GetRegion(), pack.Find<Landblock>(Village), new Ground(pack));
        float corner = region.LandHeights[village.Terrain.Heights[10]];
        Equal(region.GetTerrainMesh(village).Vertices[10].Position, new(24, 24, corner));
        Equal(region.GetFooting(village, 84, 96).Height, Spot(pack).Z);
        Fails(Result.BadArgument, () => region.GetGroundHeight(village, -1, 0));
        Check(pack.GetTerrainNormals(village).All(normal => normal.Z > 0) && village.GetWater().Blocked == 0);
        SceneryObject[] scenery = pack.ListScenery(village);
        Check(scenery.Length > 0 && scenery.All(one => one.Scale > 0) && pack.GetSceneTables().Sources.Length > 0);
        Check(pack.ListNeeds(village).MeshIds.Contains(Cottage));

        byte[] texels = new byte[ground.Colors.Layer.GetLayout().Size], picture = new byte[8 * 8 * 4];
        ground.ReadLayer(decoder, GroundLayers.Colors, 0, texels);
        pack.PaintGround(village, 1, picture);
        Check(texels[^3] != 0 && picture[^1] == 255);
        Check(ground.GetSquares(village).All(square => (square.Colors[0] & 0x3F) < ground.Colors.LayerCount));
        Fails(Result.TooSmall, () => pack.PaintGround(village, 2, picture));
    }

    public static void NoonIsBrighterThanMidnight()
    {
        using Pack pack = OpenSample();
        Region region = pack.GetRegion();
        SkyTime noon = new() { Time = 0.5f };
        Check(region.GetSkyLight(noon).Color.R > region.GetSkyLight(default).Color.R);
        Check(region.GetObjectLight(noon).Ambient.R >= region.GetGroundLight(noon).Ambient.R);
        Equal(region.GetShadow(noon).Source, ShadowSource.Sun);
        Check(region.GetSkyTime(0).Time != region.GetSkyTime(region.Calendar.DayLength / 2).Time);
        Equal(region.GetSkyBody(noon, 0, 0)!.Value.Place(Vector3.One).Translation, Vector3.One);
        Check(region.GetSkyBody(noon, region.DayGroups[0].ObjectCount, 0) is null);
    }

    public static void ASkyBodyChangesItsMaterials()
    {
        SkyBody body = new() { Opacity = 0.5f, Luminosity = 0.75f };
        Material drawn = body.Apply(new() { Id = 7, Opacity = 0.5f, Luminosity = 0.1f, Diffuse = 0.2f });
        Equal((drawn.Id, drawn.Opacity, drawn.Luminosity, drawn.Diffuse), (7u, 0.25f, 0.75f, 0.2f));
        Equal(drawn.Blend, Blend.StraightAlpha);
    }

    public static void OnlyASpriteTurnsToTheCamera()
    {
        using Pack pack = OpenSample();
        var (camera, place) = (new Vector3(-4, 2, 3), Transform.At(new(1, 2, 3)));
        // Its y axis points away from the camera, which is east.
        Matrix4x4 east = new(0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1);
        Equal(pack.Find<Mesh>(Flame).FaceCamera(camera, place).ToMatrix(), east);
        Equal(pack.Find<Mesh>(Cottage).FaceCamera(camera, place).ToMatrix(), place.ToMatrix());
    }

    public static void AnAssetsProblemIsFoundAndThrown()
    {
        const uint Flawed = 0x0100004B, CutShort = 0x0100004E;
        using Pack pack = OpenSet("oddities");
        Problem problem = pack.FindProblem(Kind.Mesh, Flawed)!.Value;
        Equal((problem.Id, problem.Detail, problem.Dat, problem.LeftOut), (Flawed, 7u, Dat.Portal, (byte)0));
        Check(pack.FindProblem(Kind.Mesh, 0x0100FFFF) is null && !pack.TryFind(CutShort, out Mesh _));
        PackException failure = Fails(Result.LeftOut, () => pack.Find<Mesh>(CutShort));
        Equal(failure.Message, "left out mesh 0x0100004E: it ends before its content does");
        Equal(failure.Problems.Single().Id, CutShort);
    }
}

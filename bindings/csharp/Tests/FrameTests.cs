namespace Acpack.Tests;

internal static class FrameTests
{
    public static void AWorldStreamsInAndOut()
    {
        using Pack pack = OpenSample();
        var (world, view) = (new World(pack), ViewOfSpot(pack));
        pack.PrepareLandblock(Village);
        Check(world.BuildFrame(view).MissingCount > 0);
        HashSet<ChangeKind> kinds = [];
        while (world.TryGetChange(out Change change))
        {
            kinds.Add(change.Kind);
            Check(change.Arrived && world.SetUploaded(change.Resource, new Upload()) && change.Kind switch
            {
                ChangeKind.Geometry => change.Geometry.Indices.Length > 0 && change.Patch.IsEmpty,
                ChangeKind.Texture => change.Texture.Width > 0 && change.ReadFlags.HasFlag(ReadFlags.AllLevels),
                _ => change.Patch[0].Vertices[80][2] > 0 && change.PatchIndex < world.Sizes.GroundPatchCount,
            });
        }
        Equal(kinds.Count, 3);

        FrameData frame = world.BuildFrame(view);
        Check(frame.MissingCount == 0 && frame.IsOutside && frame.Uniforms.Eye == view.Eye);
        FrameRun[] runs = [.. frame.Passes.ToArray().SelectMany(pass => frame.RunsOf(pass).ToArray())];
        Equal(runs.Sum(run => run.CommandCount), frame.Commands.Length);
        Check(runs.Any(run => FramePipeline.At(run.Pipeline).Program == ShaderProgram.Ground));

        world.BuildFrame(view with { CellId = DungeonRoom });
        Check(world.TryGetChange(out Change left) && !left.Arrived && !world.SetUploaded(left.Resource, new Upload()));
    }

    public static void BadViewsActorsAndNumbersAreRefused()
    {
        using Pack pack = OpenSample();
        Fails(Result.BadArgument, () => _ = new World(pack, new() { Radius = 999 }));
        var (world, view, actors) = (new World(pack), ViewOfSpot(pack), new ActorList());
        FrameData frame = WholeFrame(world, view);
        Fails(Result.BadArgument, () => world.BuildFrame(default));
        Check(frame.Commands.IsEmpty);
        actors.Add(new(Hob, Transform.At(Spot(pack))), Village, new Appearance(pack, Cottage));
        Fails(Result.BadArgument, () => world.BuildFrame(view, actors));
        Throws<PackException>(() => world.SetHandleUploaded(uint.MaxValue, null));
    }

    public static void EachActorKeepsItsOwnPose()
    {
        using Pack pack = OpenSample();
        var (spot, actors) = (Spot(pack), new ActorList());
        for (uint number = 1; number <= 100; number++)
        {
            Appearance hob = new(pack, Hob);
            hob.Pose.Fill(Transform.At(new(0, number, 0)));
            actors.Add(new(Hob, Transform.At(spot)) { UserData = number }, Village, hob);
        }
        GC.Collect();
        FrameInstance[] draws = WholeFrame(new(pack), ViewOfSpot(pack), actors).Instances.ToArray();
        draws = Array.FindAll(draws, draw => draw.UserData != 0);
        Check(draws.Length >= 600 && draws.All(draw => draw.Transform.Translation.Y == spot.Y + draw.UserData));
    }

    public static void AWarmedFrameAllocatesNothing()
    {
        using Pack pack = OpenSample();
        using TextureDecoder decoder = new();
        var (world, view, place) = (new World(pack), ViewOfSpot(pack), Transform.At(Spot(pack)));
        var (hob, player, fire) = (new Appearance(pack, Hob), new Player(pack, Hob), new Effects(pack, Fire));
        var (actors, fired, list) = (new ActorList(), new HookList(), new DrawList(pack));
        var (textureId, texels) = (pack.GetIds(Kind.Texture)[0], new byte[1 << 22]);
        hob.Dress(WithCoat(pack));

        long BytesAllocatedBy(int frames)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int number = 0; number < frames; number++)
            {
                view.Seconds += 0.03;
                fired.Clear();
                player.Play(Walk);
                player.Advance(0.03, fired);
                player.GetPose(hob.Pose);
                fire.Update(0.03, place, fired: fired);
                actors.Clear();
                actors.Add(new(Hob, place), Village, hob, fire);
                actors.AddParticles(fire, Village);
                Check(WholeFrame(world, view, actors).Instances.Length > 0);
                world.CastRay(Village, view.Eye, place.Translation);
                list.Clear();
                list.Add(new(Hob, place), hob);
                list.SortFarToNear(view.Eye);
                list.Build(view.Eye);
                decoder.Read(pack, textureId, texels);
                Check(pack.TryFind(Cottage, out Mesh _) && !pack.TryFind(0, out Mesh _));
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Check(BytesAllocatedBy(300) > 0);
        Equal(BytesAllocatedBy(100), 0);
        Check(actors.Count > 1);
    }

    public static void ADrawListGrowsSplitsAndSorts()
    {
        using Pack pack = OpenSample();
        DrawList list = new(pack);
        Check(list.Commands.IsEmpty);
        Instance village = new(Village, Transform.Identity) { Kind = InstanceKind.Landblock };
        list.Add(village);
        list.Build();
        DrawCommand[] whole = list.Commands.ToArray();
        Check(whole.Length > 10 && list.Runs.ToArray().Sum(run => run.CommandCount) == whole.Length);
        list.Clear();
        foreach (Instance piece in pack.Split(village)) list.Add(piece);
        list.Build();
        Check(SameBytes(list.Commands, whole));

        list.Clear();
        foreach (uint x in (uint[])[1, 9, 5]) list.Add(new(Hob, Transform.At(new(x, 0, 0))) { UserData = x });
        list.SortFarToNear(Vector3.Zero);
        list.Build();
        Check(list.Data.ToArray().Select(draw => draw.UserData).Distinct().SequenceEqual([9u, 5u, 1u]));
        list.Add(village with { Kind = (InstanceKind)99 });
        Fails(Result.BadArgument, () => list.Build());
        Check(list.Commands.IsEmpty);
    }

    public static void RaysMeetTheGroundAndPointsFindTheirPlace()
    {
        using Pack pack = OpenSample();
        var (world, village) = (new World(pack), pack.Find<Landblock>(Village));
        Vector3 above = Spot(pack) + 10 * Vector3.UnitZ, below = above - 20 * Vector3.UnitZ;
        Hit hit = world.CastRay(Village, above, below, HitFlags.Ground);
        Check(hit.Kind == HitFlags.Ground && Math.Abs(hit.Distance - 10) < 1e-3);
        Equal(world.CastRay(Village, above, below, HitFlags.Room).Kind, HitFlags.Nothing);
        Fails(Result.BadArgument, () => world.CastRay(Village, above, new(float.NaN)));
        Place east = world.FollowPoint(Village, above, new(200, 96, 500));
        Equal((east.CellId, east.Position.X), (0xAAB4FFFF, 8));

        Cell room = pack.CellAt(village, 0);
        var middle = Vector3.Transform((room.Bounds.Min + room.Bounds.Max) / 2, room.Frame.ToTransform().ToMatrix());
        Check(pack.CellContains(room.Id, middle) && pack.FindCellCollision(room.Id).CellNodes.Length > 0);
        Equal((world.LocatePoint(Village, middle), pack.FindContainingCell(village, middle)?.Id), (room.Id, room.Id));
        Check(world.LocatePoint(Village, above) is null && pack.FindContainingCell(village, above) is null);
    }
}

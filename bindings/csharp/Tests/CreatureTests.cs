namespace Acpack.Tests;

internal static class CreatureTests
{
    public static void APlayerMovesItsPartsAndACloneMovesAlike()
    {
        using Pack pack = OpenSample();
        Player player = new(pack, Hob);
        uint ready = player.Motion;
        Check(!player.Play(0x40000999) && player.Play(Walk) && player.Motion == Walk && player.Clips.Length > 0);
        Fails(Result.BadArgument, () => player.Play(Walk, float.NaN));
        Transform[] After(double seconds)
        {
            var (clone, pose) = (player.Clone(), new Transform[player.PartCount]);
            clone.Advance(seconds);
            clone.GetPose(pose);
            return pose;
        }
        Check(SameBytes<Transform>(After(0.3), After(0.3)) && !SameBytes<Transform>(After(0.3), After(0)));
        Check(player.Stop(Walk) && player.Motion == ready);
    }

    public static void ShortPosesAreRefused()
    {
        using Pack pack = OpenSample();
        var pose = new Transform[pack.Find<Setup>(Hob).Parts.Length - 1];
        Throws<ArgumentOutOfRangeException>(() => new Player(pack, Hob).GetPose(pose));
        Throws<ArgumentOutOfRangeException>(() => pack.Find<Setup>(Hob).GetRestPose(pose));
        Throws<ArgumentOutOfRangeException>(() => new Effects(pack, Hob).Update(0.1, Transform.Identity, pose));
    }

    public static void GarmentsAddUp()
    {
        using Pack pack = OpenSample();
        Outfit once = WithCoat(pack), twice = WithCoat(pack);
        Check(!twice.Wear(pack, Fire, Coat));
        Throws<ArgumentOutOfRangeException>(() => twice.Wear(pack, Hob, Coat, 1, new double[5]));
        Fails(Result.NotFound, () => twice.Wear(pack, Hob, Coat + 1));
        twice.Wear(pack, Hob, Coat, 1, 0.9);
        Check(once.PartSwaps.Count > 0 && twice.PartSwaps.SequenceEqual([.. once.PartSwaps, .. once.PartSwaps]));
    }

    public static void DressingDyesAndPassesAnExceptionOn()
    {
        using Pack pack = OpenSample();
        using TextureDecoder decoder = new();
        var (outfit, hob) = (WithCoat(pack), new Appearance(pack, Hob));
        hob.Dress(outfit, (_, id, options) =>
        {
            GC.Collect();
            Check(!decoder.Read(pack, id, options).SequenceEqual(decoder.Read(pack, id)));
            return 7;
        });

        int calls = 0;
        Throws<TimeoutException>(() => hob.Dress(outfit, (_, _, _) => throw new TimeoutException($"{calls++}")));
        Equal(calls, 1);
        Check(SameBytes<PartSwap>(hob.PartSwaps, [.. outfit.PartSwaps]));
        Check(hob.TextureSwaps.Length >= 3 && hob.TextureSwaps.ToArray().All(swap => swap.Handle == 7));
        hob.Dress(new());
        Check(hob.PartSwaps.IsEmpty && hob.TextureSwaps.IsEmpty);
    }

    public static void AFireFiresHooksAndBearsParticles()
    {
        using Pack pack = OpenSample();
        var (fire, fired) = (new Effects(pack, Fire), new HookList(capacity: 1));
        for (int step = 0; step < 30; step++) fire.Update(1.0 / 30, Transform.At(new(50, 0, 0)), fired: fired);
        Hook hook = fired.Hooks[0].Hook;
        Check(hook.Type == HookType.StartEmitter && hook.Numbers.Offset.Rotation.W != 0 && fired.DroppedCount > 0);
        Check(fire.Flags.HasFlag(LookFlags.Busy) && fire.Scale == 1 && fire.PartLooks.IsEmpty);
        Instance[] particles = fire.GetParticles().ToArray();
        Check(particles.Length > 3 && particles.All(one => Math.Abs(one.Transform.Translation.X - 50) < 3));

        Effects bodiless = new(pack, 0);
        Equal(bodiless.Flags, LookFlags.None);
        bodiless.PlayScript(pack.Find<Setup>(Fire).Traits.ScriptId);
        Equal(bodiless.Flags, LookFlags.Busy);
    }

    public static void AScriptTableChoosesByIntensity()
    {
        const uint Table = 0x34000002;
        using Pack pack = OpenSet("motion");
        uint Choose(float intensity) => pack.ChooseScript(Table, effect: 2, intensity);
        Equal((Choose(0), Choose(0.5f), Choose(1), Choose(1.5f)), (0x3300000Eu, 0x33000008u, 0x33000002u, 0u));
        ScriptTable table = pack.Find<ScriptTable>(Table);
        ScriptEffect effect = table.Effects.ToArray().Single(one => one.Type == 2);
        Equal((table.Id, table.Effects.Length), (Table, 100));
        Equal(table.Choices[(int)effect.FirstChoice].ScriptId, 0x3300000Eu);
    }

    public static void AScriptsHooksChangeAPartAndItsDraws()
    {
        // At once, the script starts a translucency from 0.509 to 0.653 over 0.498 s, and a scroll of 0.966 a second.
        const uint Model = 0x01000001, Script = 0x33000011;
        using Pack pack = OpenSet("motion");
        Effects effects = new(pack, Model);
        effects.PlayScript(Script);
        effects.Update(0.25, Transform.Identity);
        PartLook look = effects.PartLooks.ToArray().Single();
        Check(Math.Abs(look.Opacity - 0.419) < 1e-3 && Math.Abs(look.V - 0.241) < 1e-3);

        View view = new() { CellId = Village, Forward = Vector3.UnitY, FieldOfView = 60, Aspect = 1 };
        float OpacityWith(Effects? changes)
        {
            ActorList actors = new();
            actors.Add(new(Model, Transform.At(new(0, 9, 0))) { UserData = 1 }, Village, effects: changes);
            return WholeFrame(new(pack), view, actors).Instances.ToArray().First(draw => draw.UserData == 1).Opacity;
        }
        Equal(OpacityWith(effects), look.Opacity * OpacityWith(null));
    }
}

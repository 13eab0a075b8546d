namespace Acpack;

/// <summary>Runs one object's scripts, hooks and emitters. One thread uses it at a time.</summary>
public sealed unsafe class Effects
{
    private readonly Pinned<ulong> memory;
    private readonly acp_effects* raw;
    private readonly uint partCount;
    private Instance[] particles = [];

    /// <summary>For a setup, whose default script is queued; a mesh; or 0 for an effect with no body.</summary>
    public Effects(Pack pack, uint modelId, EffectsOptions options = default)
    {
        options.struct_size = (uint)sizeof(EffectsOptions);
        Kind kind = Pack.KindOfModel(modelId);
        ulong size;
        pack.Check(acp_get_effects_size(pack.Handle, modelId, &options, &size), kind, modelId);
        memory = Pinned.Bytes(size);
        acp_effects* started;
        pack.Check(acp_start_effects(pack.Handle, modelId, &options, memory.Address, size, &started), kind, modelId);
        raw = started;
        partCount = Look.part_count;
    }

    public LookFlags Flags => (LookFlags)Look.flags;

    /// <summary>Draw the object with it.</summary>
    public float Scale => Look.scale;

    /// <summary>Turn the object by it, in radians a second.</summary>
    public Vector3 Omega => Look.omega;

    /// <summary>How hooks have changed the parts' materials. Empty until one does.</summary>
    public ReadOnlySpan<PartLook> PartLooks
    {
        get
        {
            acp_object_look look = Look;
            return memory.Within(look.parts, look.part_count);
        }
    }

    internal acp_object_look Look
    {
        get
        {
            acp_object_look look;
            acp_get_look(raw, &look);
            GC.KeepAlive(this);
            return look;
        }
    }

    /// <summary>Queues a script after those that are playing. One that the pack lacks is ignored.</summary>
    public void PlayScript(uint scriptId)
    {
        acp_play_script(raw, scriptId).Check();
        GC.KeepAlive(this);
    }

    /// <summary>
    /// Moves time on, acts on the hooks in <paramref name="fired"/>, and adds the scripts' hooks to them. The
    /// transform is the object's, without its scale. An empty pose is the rest pose.
    /// </summary>
    public void Update(
        double seconds, Transform transform, ReadOnlySpan<Transform> pose = default, HookList? fired = null)
    {
        if (!pose.IsEmpty) Poses.CheckRoom(pose, partCount);
        fixed (Transform* first = pose)
        fixed (acp_hook_list* list = &HookList.Raw(fired))
            acp_update_effects(raw, seconds, &transform, first, list).Check();
        GC.KeepAlive(this);
    }

    /// <summary>The live particles as models. The next call overwrites them.</summary>
    public ReadOnlySpan<Instance> GetParticles()
    {
        while (true)
        {
            uint count;
            Result result;
            fixed (Instance* first = particles) result = acp_get_particles(raw, first, (uint)particles.Length, &count);
            if (result == Result.Ok) return particles.AsSpan(0, (int)count);
            if (result != Result.TooSmall) result.Check();
            particles = new Instance[2 * count];
        }
    }
}

public sealed unsafe partial class Pack
{
    /// <summary>The script that a script table plays for an effect, or 0 if there is none.</summary>
    public uint ChooseScript(uint scriptTableId, uint effect, float intensity)
    {
        uint scriptId;
        Check(acp_choose_script(Handle, scriptTableId, effect, intensity, &scriptId), Kind.ScriptTable, scriptTableId);
        return scriptId;
    }
}

using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Acpack;

/// <summary>Plays one object's animations. One thread uses it at a time.</summary>
public sealed unsafe class Player
{
    private acp_player raw;

    /// <summary>Starts in the default style and motion. A table id of 0 takes the setup's own.</summary>
    public Player(Pack pack, uint setupId, uint motionTableId = 0)
    {
        fixed (acp_player* player = &raw)
            pack.Check(acp_start_player(pack.Handle, setupId, motionTableId, player), Kind.Setup, setupId);
    }

    public int PartCount => (int)raw.part_count;

    /// <summary>0 when there is none that can be played.</summary>
    public uint MotionTableId => raw.motion_table_id;

    public uint Style => raw.style;
    public uint Motion => raw.motion;
    public float Speed => raw.speed;

    /// <summary>The frame that the first clip shows.</summary>
    public uint Frame => raw.frame;

    /// <summary>In the object's axes, in metres a second.</summary>
    public Vector3 Velocity => raw.velocity;

    /// <summary>In the object's axes, in radians a second.</summary>
    public Vector3 Omega => raw.omega;

    /// <summary>The first is playing, and the last loops.</summary>
    public ReadOnlySpan<Clip> Clips => raw.clips[..(int)raw.clip_count];

    /// <summary>The newest first.</summary>
    public ReadOnlySpan<Modifier> Modifiers => raw.modifiers[..(int)raw.modifier_count];

    public Player Clone() => (Player)MemberwiseClone();

    /// <summary>Queues the clips that lead to a command. False if the table has no way there.</summary>
    public bool Play(uint command, float speed = 1)
    {
        fixed (acp_player* player = &raw) return acp_play_motion(player, command, speed).IsFound();
    }

    /// <summary>Leaves the present state for the style's default, or removes a modifier.</summary>
    public bool Stop(uint command)
    {
        fixed (acp_player* player = &raw) return acp_stop_motion(player, command).IsFound();
    }

    /// <summary>Moves time on, and gives the travel: multiply the object's transform by it, on the right.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Transform Advance(double seconds, HookList? fired = null)
    {
        Transform root;
        fixed (acp_player* player = &raw)
        fixed (acp_hook_list* list = &HookList.Raw(fired)) acp_advance_player(player, seconds, &root, list).Check();
        return root;
    }

    /// <summary>Writes a transform for each part, as into <see cref="Appearance.Pose"/>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void GetPose(Span<Transform> pose, PoseFlags flags = PoseFlags.Smooth)
    {
        Poses.CheckRoom(pose, raw.part_count);
        fixed (acp_player* player = &raw)
        fixed (Transform* first = &MemoryMarshal.GetReference(pose)) acp_get_pose(player, (uint)flags, first);
    }
}

/// <summary>The hooks that a player and its effects have fired. Calls add to it until it is cleared.</summary>
public sealed unsafe class HookList
{
    private readonly Pinned<FiredHook> hooks;
    private acp_hook_list raw;

    public HookList(int capacity = 64)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(capacity);
        hooks = new(capacity);
        raw = new() { hooks = hooks.Address, capacity = (uint)capacity };
    }

    public ReadOnlySpan<FiredHook> Hooks => hooks.Items.AsSpan(0, (int)raw.count);

    /// <summary>Fired, but found no room.</summary>
    public int DroppedCount => (int)raw.dropped_count;

    public void Clear() => raw.count = raw.dropped_count = 0;

    internal static ref acp_hook_list Raw(HookList? list) =>
        ref list is null ? ref Unsafe.NullRef<acp_hook_list>() : ref list.raw;
}

public readonly unsafe partial struct FiredHook
{
    public ref readonly Hook Hook => ref *hook;
}

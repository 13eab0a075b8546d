namespace Acpack;

/// <summary>What is in range of the eye, and the frames that draw it. One thread uses it at a time.</summary>
/// <remarks>It lies in one managed array, which its spans keep alive, so there is nothing to dispose of.</remarks>
public sealed unsafe class World
{
    private readonly Pinned<ulong> memory;
    private readonly acp_world* raw;
    private readonly FrameData frame;

    public World(Pack pack, WorldOptions options = default)
    {
        options.struct_size = (uint)sizeof(WorldOptions);
        WorldSizes sizes;
        if (acp_get_world_sizes(pack.Handle, &options, &sizes) is var result and not Result.Ok)
            throw new PackException(result, "the world's options have an unknown flag, or a number past its limit");
        Sizes = sizes;
        memory = Pinned.Bytes(sizes.Bytes);
        options.memory = memory.Address;
        acp_error error;
        raw = Results.Made(acp_create_world(pack.Handle, &options, &error), &error);
        frame = new(memory);
    }

    /// <summary>What a client must have room for on the GPU.</summary>
    public WorldSizes Sizes { get; }

    /// <summary>
    /// Moves the world to the eye, and builds the frame, which overwrites the last one. It leaves out what is
    /// not uploaded: to have the first in a place whole, upload the changes and build it again.
    /// </summary>
    public FrameData BuildFrame(View view, ActorList? actors = null)
    {
        view.struct_size = (uint)sizeof(View);
        Span<acp_actor> given = actors is null ? [] : actors.Raw;
        acp_error error;
        Registers.PrepareForC();
        fixed (acp_actor* first = given)
        fixed (acp_frame_data* data = &frame.Raw)
            Keep(acp_build_frame(raw, &view, first, (uint)given.Length, data, &error)).Check(&error);
        GC.KeepAlive(actors);
        return frame;
    }

    // ---- Streaming ----

    /// <summary>Departures first, then what the last frame missed, then the rest, nearest first.</summary>
    public bool TryGetChange(out Change change, bool onlyMissed = false)
    {
        acp_change next;
        bool isFound = acp_next_change(raw, onlyMissed ? ACP_ONLY_MISSED : 0, &next) != 0;
        change = isFound ? new(next, memory) : default;
        GC.KeepAlive(this);
        return isFound;
    }

    /// <summary>Lets frames use a resource, or with null withdraws it. False if it has left in the meantime.</summary>
    public bool SetUploaded(uint resource, Upload? upload)
    {
        Upload place = upload.GetValueOrDefault();
        return Keep(acp_set_uploaded(raw, resource, upload is null ? null : &place)).IsFound();
    }

    /// <summary>The same for a dyed texture, by the number that a <see cref="DyeHandler"/> gave it.</summary>
    public void SetHandleUploaded(uint handle, Upload? upload)
    {
        Upload place = upload.GetValueOrDefault();
        Keep(acp_set_handle_uploaded(raw, handle, upload is null ? null : &place)).Check();
    }

    // ---- Queries. Points are relative to the landblock of the cell in which they start. ----

    /// <summary>Where a point is after moving in a straight line. Walls do not stop it.</summary>
    public Place FollowPoint(uint cellId, Vector3 from, Vector3 to)
    {
        Place place;
        Keep(acp_follow_point(raw, cellId, &from, &to, &place)).Check();
        return place;
    }

    /// <summary>The room of a point with no past, such as after a teleport, or null if it is in none.</summary>
    public uint? LocatePoint(uint landblockId, Vector3 point)
    {
        uint cellId;
        return Keep(acp_locate_point(raw, landblockId, &point, &cellId)).IsFound() ? cellId : null;
    }

    /// <summary>The first thing of these kinds between two points, or a hit of Nothing at the second.</summary>
    public Hit CastRay(uint cellId, Vector3 from, Vector3 to, HitFlags kinds = HitFlags.Anything)
    {
        Hit hit;
        Keep(acp_cast_ray(raw, cellId, &from, &to, (uint)kinds, &hit)).Check();
        return hit;
    }

    /// <summary>Keeps the memory from being collected until the call that gave the result is over.</summary>
    private Result Keep(Result result)
    {
        GC.KeepAlive(this);
        return result;
    }
}

/// <summary>Something that came into a world's range, or left it.</summary>
public readonly unsafe struct Change
{
    private readonly acp_change raw;
    private readonly Pinned<ulong> memory;

    internal Change(in acp_change raw, Pinned<ulong> memory) => (this.raw, this.memory) = (raw, memory);

    public ChangeKind Kind => (ChangeKind)raw.kind;

    /// <summary>False when it left: frames no longer use it, so free your copy.</summary>
    public bool Arrived => raw.arrived != 0;

    /// <summary>Names it for as long as the world lasts. It is small enough to index an array.</summary>
    public uint Resource => raw.resource;

    public Texture Texture => raw.texture;

    /// <summary>How to read the texture.</summary>
    public ReadFlags ReadFlags => (ReadFlags)raw.read_flags | ReadFlags.AllLevels;

    public Geometry Geometry => raw.geometry;

    /// <summary>One patch when ground arrives, else none. The world's next call overwrites it.</summary>
    public ReadOnlySpan<GroundPatch> Patch => memory.Within(raw.patch, 1);

    /// <summary>The patch's place in the client's buffer.</summary>
    public uint PatchIndex => raw.patch_index;
}

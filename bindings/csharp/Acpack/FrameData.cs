namespace Acpack;

/// <summary>A world's latest frame. The next one overwrites it and its spans.</summary>
public sealed unsafe class FrameData
{
    internal acp_frame_data Raw;
    private readonly Pinned<ulong> memory;

    internal FrameData(Pinned<ulong> memory) => this.memory = memory;

    /// <summary>One std140 uniform block.</summary>
    public ref readonly FrameUniforms Uniforms => ref Raw.uniforms;

    public Rgb ClearColor => Raw.clear_color;

    /// <summary>Whether the outdoors is drawn.</summary>
    public bool IsOutside => Raw.outside != 0;

    public ReadOnlySpan<FramePass> Passes => memory.Within(Raw.passes, Raw.pass_count);
    public ReadOnlySpan<FrameRun> Runs => memory.Within(Raw.runs, Raw.run_count);
    public ReadOnlySpan<DrawCommand> Commands => memory.Within(Raw.commands, Raw.command_count);
    public ReadOnlySpan<FrameInstance> Instances => memory.Within(Raw.instances, Raw.instance_count);
    public ReadOnlySpan<PointLight> Lights => memory.Within(Raw.lights, Raw.light_count);

    /// <summary>The rooms that are drawn.</summary>
    public ReadOnlySpan<uint> CellIds => memory.Within(Raw.cell_ids, Raw.cell_count);

    /// <summary>How many it samples, apart from the ground's arrays.</summary>
    public int TextureCount => (int)Raw.texture_count;

    /// <summary>Draws that are not uploaded yet, and actors or swaps that name what the pack lacks.</summary>
    public int MissingCount => (int)Raw.missing_count;

    /// <summary>Those that the view's LandblockLimit has kept waiting.</summary>
    public int PendingLandblockCount => (int)Raw.pending_landblock_count;

    public ReadOnlySpan<FrameRun> RunsOf(FramePass pass) => Runs.Slice((int)pass.FirstRun, (int)pass.RunCount);
}

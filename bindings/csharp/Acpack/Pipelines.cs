namespace Acpack;

public readonly unsafe partial struct Pipeline
{
    public const uint Count = ACP_PIPELINE_COUNT;

    /// <summary>Such as "wb-mesh-alpha-depth-write-1x".</summary>
    public string Name => Utf8.Read(name);

    /// <summary>The pipeline that a draw list's run names.</summary>
    public static Pipeline At(uint index)
    {
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(index, Count);
        return *acp_get_pipeline(index);
    }

    /// <summary>The index of the pipeline that draws a material.</summary>
    public static uint Select(Material material, TargetFlags target = TargetFlags.None)
    {
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual((uint)material.Blend, ACP_BLEND_COUNT);
        return acp_select_pipeline(&material, (uint)target);
    }
}

public readonly unsafe partial struct FramePipeline
{
    public const uint Count = ACP_FRAME_PIPELINE_COUNT;

    /// <summary>The pipeline that a frame's run names.</summary>
    public static FramePipeline At(uint index)
    {
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(index, Count);
        FramePipeline pipeline;
        acp_get_frame_pipeline(index, &pipeline).Check();
        return pipeline;
    }
}

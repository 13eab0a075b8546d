using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Acpack;

/// <summary>
/// Gives your own number for a dyed texture, from 1 up, or 0 to leave it undyed. The key is the same in every
/// run, so cache under it. The texels are those of the texture, read with these options.
/// </summary>
public delegate uint DyeHandler(ulong key, uint textureId, ReadOptions options);

/// <summary>What sets one creature apart from its model: a pose and clothes.</summary>
public sealed unsafe class Appearance
{
    private readonly Pack pack;
    private readonly Pinned<acp_appearance> raw = new(1);
    private readonly Pinned<Transform> pose;
    private Pinned<PartSwap> partSwaps;
    private Pinned<TextureSwap> textureSwaps;

    /// <summary>A setup or a mesh in its rest pose, with no clothes.</summary>
    public Appearance(Pack pack, uint modelId)
    {
        (this.pack, ModelId) = (pack, modelId);
        if (Pack.KindOfModel(modelId) == Kind.Setup)
        {
            Setup setup = pack.Find<Setup>(modelId);
            pose = new(setup.Parts.Length);
            setup.GetRestPose(Pose);
        }
        else
        {
            _ = pack.Find<Mesh>(modelId);
            pose = new(1);
            Pose[0] = Transform.Identity;
        }
        *Address = new() { pose = pose.Address, pose_count = (uint)Pose.Length };
    }

    public uint ModelId { get; }

    /// <summary>A transform for each part.</summary>
    public Span<Transform> Pose => pose.Items;

    public ReadOnlySpan<PartSwap> PartSwaps => partSwaps.Items.AsSpan(0, (int)raw.Items[0].part_swap_count);

    public ReadOnlySpan<TextureSwap> TextureSwaps =>
        textureSwaps.Items.AsSpan(0, (int)raw.Items[0].texture_swap_count);

    internal acp_appearance* Address => raw.Address;

    /// <summary>Replaces the clothes; a failure leaves the old ones. Call it when the outfit changes.</summary>
    public void Dress(Outfit outfit, DyeHandler? handleFor = null)
    {
        // Copies, because the handler could change the lists while C reads them.
        PartSwap[] parts = [.. outfit.PartSwaps];
        TextureSwap[] textures = [.. outfit.TextureSwaps];
        PaletteRange[] ranges = [.. outfit.Ranges];
        fixed (PartSwap* firstPart = parts)
        fixed (TextureSwap* firstTexture = textures)
        fixed (PaletteRange* firstRange = ranges)
        {
            acp_outfit given = new()
            {
                part_swaps = firstPart,
                texture_swaps = firstTexture,
                ranges = firstRange,
                part_swap_count = (uint)parts.Length,
                texture_swap_count = (uint)textures.Length,
                range_count = (uint)ranges.Length,
                palette_id = outfit.PaletteId,
            };
            uint capacity = 32;
            while (!TryDress(&given, handleFor, ref capacity)) { }
        }
    }

    /// <summary>False if the capacity was too small, and has been raised.</summary>
    private bool TryDress(acp_outfit* outfit, DyeHandler? handleFor, ref uint capacity)
    {
        Pinned<PartSwap> parts = new((int)capacity);
        Pinned<TextureSwap> textures = new((int)capacity);
        Callback<DyeHandler?> callback = new(handleFor);
        acp_dressing dressing = new()
        {
            part_swaps = parts.Address,
            texture_swaps = textures.Address,
            capacity = capacity,
            handle_for = handleFor is null ? null : &HandleFor,
            context = callback.Context,
        };
        Result result = acp_dress(pack.Handle, ModelId, outfit, &dressing);
        callback.ThrowIfFailed();
        acp_appearance dressed = dressing.appearance;
        capacity = Math.Max(dressed.part_swap_count, dressed.texture_swap_count);
        if (result == Result.TooSmall) return false;
        pack.Check(result, Pack.KindOfModel(ModelId), ModelId);
        *Address = dressed with { pose = pose.Address, pose_count = (uint)Pose.Length };
        (partSwaps, textureSwaps) = (parts, textures);
        return true;
    }

    [UnmanagedCallersOnly(CallConvs = [typeof(CallConvCdecl)])]
    private static uint HandleFor(void* context, acp_dyed_texture* texture) =>
        Callback<DyeHandler>.Run(context, *texture, static (handleFor, dyed) =>
        {
            ReadOnlySpan<PaletteRange> overrides = new(dyed.options.overrides, (int)dyed.options.override_count);
            return handleFor(dyed.key, dyed.texture_id, new((ReadFlags)dyed.options.flags) { Overrides = overrides });
        }, refusal: 0u);
}

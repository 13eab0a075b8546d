namespace Acpack;

/// <summary>
/// What a server sends for a creature, or what <see cref="Wear"/> makes of clothing tables. Later entries win.
/// </summary>
public sealed unsafe class Outfit
{
    public List<PartSwap> PartSwaps { get; } = [];
    public List<TextureSwap> TextureSwaps { get; } = [];
    public List<PaletteRange> Ranges { get; } = [];

    /// <summary>The ranges dye the parts whose first paletted texture has it; 0 for every part.</summary>
    public uint PaletteId { get; set; }

    /// <summary>
    /// Adds a garment, with up to four shades from 0 to 1. A template of 0 leaves it undyed.
    /// False if the clothing table has nothing for this setup.
    /// </summary>
    public bool Wear(Pack pack, uint setupId, uint clothingId, uint templateKey = 0, params double[] shades)
    {
        ArgumentOutOfRangeException.ThrowIfGreaterThan(shades.Length, (int)ACP_MAX_SHADES);
        acp_garment garment = new()
        {
            clothing_id = clothingId,
            template_key = templateKey,
            shade_count = (uint)shades.Length,
        };
        shades.CopyTo(garment.shades);
        for (uint capacity = 64; ;)
        {
            var (parts, textures, ranges) =
                (new PartSwap[capacity], new TextureSwap[capacity], new PaletteRange[capacity]);
            acp_outfit added = new() { capacity = capacity };
            uint fits;
            Result result;
            fixed (PartSwap* firstPart = parts)
            fixed (TextureSwap* firstTexture = textures)
            fixed (PaletteRange* firstRange = ranges)
            {
                added.part_swaps = firstPart;
                added.texture_swaps = firstTexture;
                added.ranges = firstRange;
                result = acp_wear(pack.Handle, setupId, &garment, &added, &fits);
            }
            if (result == Result.TooSmall)
            {
                capacity = Math.Max(added.range_count, Math.Max(added.part_swap_count, added.texture_swap_count));
                continue;
            }
            pack.Check(result, Kind.Clothing, clothingId);
            PartSwaps.AddRange(parts.AsSpan(0, (int)added.part_swap_count));
            TextureSwaps.AddRange(textures.AsSpan(0, (int)added.texture_swap_count));
            Ranges.AddRange(ranges.AsSpan(0, (int)added.range_count));
            return fits != 0;
        }
    }
}

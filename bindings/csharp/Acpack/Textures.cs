namespace Acpack;

/// <summary>How to read a texture. The default gives level 0, tightly packed.</summary>
public readonly ref struct ReadOptions(ReadFlags flags)
{
    public ReadFlags Flags { get; init; } = flags;

    /// <summary>Bytes between level 0's rows (of blocks, for BC); 0 to have it worked out.</summary>
    public uint RowPitch { get; init; }

    /// <summary>Every pitch that is worked out is a multiple of this; 256 for Direct3D 12.</summary>
    public uint RowAlignment { get; init; }

    /// <summary>Every level starts on a multiple of this; 512 for Direct3D 12.</summary>
    public uint LevelAlignment { get; init; }

    /// <summary>Applied in order, to a paletted texture.</summary>
    public ReadOnlySpan<PaletteRange> Overrides { get; init; }

    public static implicit operator ReadOptions(ReadFlags flags) => new(flags);

    internal acp_read_options WithoutOverrides() => new()
    {
        flags = (uint)Flags,
        row_pitch = RowPitch,
        row_alignment = RowAlignment,
        level_alignment = LevelAlignment,
    };
}

public readonly unsafe partial struct Texture
{
    /// <summary>Where a read puts each level, and how large its buffer must be.</summary>
    public TextureLayout GetLayout(ReadOptions options = default) =>
        Describe<TextureLayout>(options, &acp_get_texture_layout);

    /// <summary>What a copy to the GPU needs to know, beside the layout.</summary>
    public TextureCopy GetCopy(ReadOptions options = default) =>
        Describe<TextureCopy>(options, &acp_get_texture_copy);

    private T Describe<T>(ReadOptions options, delegate*<Texture*, acp_read_options*, T*, Result> get)
        where T : unmanaged
    {
        T description;
        acp_read_options read = options.WithoutOverrides();
        fixed (Texture* self = &this) get(self, &read, &description).Check();
        return description;
    }
}

public sealed unsafe partial class Pack
{
    /// <summary>Tells which textures a patch has changed, without decoding any.</summary>
    public ulong GetTextureHash(uint id)
    {
        ulong hash;
        Check(acp_get_texture_hash(Handle, id, &hash), Kind.Texture, id);
        return hash;
    }
}

/// <summary>Working memory for texture reads. One thread uses it at a time, with any pack.</summary>
public sealed unsafe class TextureDecoder : IDisposable
{
    private readonly Owned<acp_decoder> owner = new(acp_create_decoder(), &acp_destroy_decoder);

    public TextureDecoder() => (owner.IsInvalid ? Result.OutOfMemory : Result.Ok).Check();

    /// <summary>Decodes into <paramref name="texels"/>, which is never read, so it may be staging memory.</summary>
    public void Read(Pack pack, uint id, Span<byte> texels, ReadOptions options = default)
    {
        using var lease = Use();
        acp_read_options read = options.WithoutOverrides();
        fixed (PaletteRange* overrides = options.Overrides)
        fixed (byte* first = texels)
        {
            read.overrides = overrides;
            read.override_count = (uint)options.Overrides.Length;
            Result result = acp_read_texture(pack.Handle, lease.Pointer, id, &read, first, (ulong)texels.Length);
            pack.Check(result, Kind.Texture, id);
        }
    }

    /// <summary>Decodes into a new array.</summary>
    public byte[] Read(Pack pack, uint id, ReadOptions options = default)
    {
        byte[] texels = new byte[pack.Find<Texture>(id).GetLayout(options).Size];
        Read(pack, id, texels, options);
        return texels;
    }

    public void Dispose() => owner.Dispose();

    internal Owned<acp_decoder>.Lease Use() => owner.Use();
}

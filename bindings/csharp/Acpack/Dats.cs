namespace Acpack;

/// <summary>Width x height of R, G, B, A, top row first.</summary>
public sealed record DatImage(uint Id, uint Width, uint Height, byte[] Pixels);

/// <summary>
/// The DATs' records as they are, for what is not baked, such as icons, sounds and game tables. One thread
/// uses it at a time. Reads give copies, because C frees its own at the next read.
/// </summary>
public sealed unsafe class Dats : IDisposable
{
    private readonly Owned<acb_dats> owner;

    private Dats(acb_dats* dats) => owner = new(dats, &acb_close_dats);

    public static Dats Open(string directory)
    {
        acp_error error;
        fixed (byte* path = Utf8.Path(directory)) return new(Results.Made(acb_open_dats(path, &error), &error));
    }

    /// <summary>In ascending order of id.</summary>
    public RecordInfo[] ListRecords(Dat dat)
    {
        using var dats = owner.Use();
        var records = new RecordInfo[acb_count_records(dats.Pointer, (uint)dat)];
        fixed (RecordInfo* first = records)
        {
            for (uint i = 0; i < records.Length; i++) acb_record_at(dats.Pointer, (uint)dat, i, first + i).Check();
        }
        return records;
    }

    /// <summary>The whole record, inflated. With no DAT named, it looks as a bake does.</summary>
    public byte[] Read(uint id, Dat? dat = null)
    {
        using var dats = owner.Use();
        acb_record record;
        acp_error error;
        acb_read_record(dats.Pointer, (uint?)dat ?? ACB_ANY_DAT, id, &record, &error).Check(&error);
        return new ReadOnlySpan<byte>(record.bytes, (int)record.size).ToArray();
    }

    /// <summary>Decodes an image of any pixel format, or the first image of a texture.</summary>
    public DatImage ReadImage(uint id, Dat? dat = null)
    {
        using var dats = owner.Use();
        acb_image image;
        acp_error error;
        acb_read_image(dats.Pointer, (uint?)dat ?? ACB_ANY_DAT, id, &image, &error).Check(&error);
        ReadOnlySpan<byte> pixels = new(image.pixels, checked((int)(4 * image.width * image.height)));
        return new(image.id, image.width, image.height, pixels.ToArray());
    }

    public void Dispose() => owner.Dispose();
}

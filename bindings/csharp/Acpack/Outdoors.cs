namespace Acpack;

public sealed unsafe partial class Pack
{
    public SceneTables GetSceneTables()
    {
        SceneTables tables;
        acp_get_scene_tables(Handle, &tables).Check();
        return tables;
    }

    /// <summary>Works out the landblock's trees, rocks and the like.</summary>
    public SceneryObject[] ListScenery(Landblock landblock)
    {
        uint count;
        Result result = acp_list_scenery(Handle, &landblock, null, 0, &count);
        if (result != Result.TooSmall) result.Check();
        var objects = new SceneryObject[count];
        fixed (SceneryObject* first = objects) acp_list_scenery(Handle, &landblock, first, count, &count).Check();
        return objects;
    }

    /// <summary>The normal of vertex (x, y) is entry 9x + y. Unless original, they match the neighbours'.</summary>
    public Vector3[] GetTerrainNormals(Landblock landblock, bool original = false)
    {
        Region region = GetRegion();
        var normals = new Vector3[ACP_TERRAIN_VERTICES];
        fixed (Vector3* first = normals)
            acp_terrain_normals(Handle, &region, &landblock, original ? ACP_ORIGINAL_NORMALS : 0, first).Check();
        return normals;
    }

    /// <summary>The unlit ground with north up: a square of RGBA8, 8 * squarePixels on a side.</summary>
    public void PaintGround(Landblock landblock, uint squarePixels, Span<byte> pixels)
    {
        fixed (byte* first = pixels)
            acp_paint_ground(Handle, &landblock, squarePixels, first, (ulong)pixels.Length).Check();
    }
}

/// <summary>The ground's two texture arrays, and how each square blends their layers.</summary>
public sealed unsafe class Ground
{
    private readonly Pack pack;
    private readonly acp_ground raw;

    public Ground(Pack pack)
    {
        this.pack = pack;
        fixed (acp_ground* ground = &raw) acp_get_ground(pack.Handle, ground).Check();
    }

    /// <summary>Sample these with a sampler that repeats.</summary>
    public GroundArray Colors => raw.colors;

    /// <summary>Sample these with a sampler that clamps.</summary>
    public GroundArray Masks => raw.masks;

    /// <summary>Reads one layer, laid out as the array's Layer would be.</summary>
    public void ReadLayer(
        TextureDecoder decoder, GroundLayers array, uint layer, Span<byte> texels, ReadOptions options = default)
    {
        using var lease = decoder.Use();
        acp_read_options read = options.WithoutOverrides();
        fixed (acp_ground* ground = &raw)
        fixed (byte* first = texels)
        {
            ulong size = (ulong)texels.Length;
            acp_read_ground_layer(pack.Handle, lease.Pointer, ground, (uint)array, layer, &read, first, size).Check();
        }
    }

    /// <summary>Square (x, y) is entry 8x + y.</summary>
    public GroundSquare[] GetSquares(Landblock landblock)
    {
        var squares = new GroundSquare[ACP_TERRAIN_SQUARES];
        fixed (acp_ground* ground = &raw)
        fixed (GroundSquare* first = squares) acp_ground_squares(ground, &landblock, first).Check();
        return squares;
    }
}

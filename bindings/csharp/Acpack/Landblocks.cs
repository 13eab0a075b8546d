namespace Acpack;

public sealed unsafe partial class Pack
{
    /// <summary>A landblock's cells in ascending order of id, below its CellCount.</summary>
    public Cell CellAt(Landblock landblock, uint index)
    {
        Cell cell;
        Check(acp_cell_at(Handle, &landblock, index, &cell), Kind.Landblock, landblock.Id);
        return cell;
    }

    /// <summary>The room's collision, before the cell's frame applies.</summary>
    public Collision FindCellCollision(uint id)
    {
        Collision collision;
        Check(acp_find_cell_collision(Handle, id, &collision), Kind.Cell, id);
        return collision;
    }

    public bool CellContains(uint cellId, Vector3 point)
    {
        uint inside;
        Check(acp_cell_contains(Handle, cellId, &point, &inside), Kind.Cell, cellId);
        return inside != 0;
    }

    /// <summary>The landblock's first cell that contains the point.</summary>
    public Cell? FindContainingCell(Landblock landblock, Vector3 point)
    {
        Cell cell;
        return acp_find_containing_cell(Handle, &landblock, &point, &cell).IsFound() ? cell : null;
    }

    /// <summary>Does the slow part of bringing a landblock into any world's range, on any thread.</summary>
    public void PrepareLandblock(uint id) => Check(acp_prepare_landblock(Handle, id), Kind.Landblock, id);

    /// <summary>All that drawing the landblock can use, for a client that streams without a world.</summary>
    public Needs ListNeeds(Landblock landblock, InstanceFlags flags = InstanceFlags.None)
    {
        acp_needs raw = default;
        Result result = acp_list_needs(Handle, &landblock, (uint)flags, &raw);
        if (result != Result.TooSmall) Check(result, Kind.Landblock, landblock.Id);
        (raw.mesh_capacity, raw.texture_capacity, raw.cell_capacity) =
            (raw.mesh_count, raw.texture_count, raw.cell_count);
        uint[] meshIds = new uint[raw.mesh_count], cellIds = new uint[raw.cell_count];
        var textures = new TextureNeed[raw.texture_count];
        fixed (uint* firstMesh = meshIds, firstCell = cellIds)
        fixed (TextureNeed* firstTexture = textures)
        {
            raw.mesh_ids = firstMesh;
            raw.textures = firstTexture;
            raw.cell_ids = firstCell;
            Check(acp_list_needs(Handle, &landblock, (uint)flags, &raw), Kind.Landblock, landblock.Id);
        }
        return new(meshIds[..(int)raw.mesh_count], textures[..(int)raw.texture_count], cellIds[..(int)raw.cell_count]);
    }
}

/// <summary>Meshes and textures ascend. There is one cell for each distinct shape.</summary>
public sealed record Needs(uint[] MeshIds, TextureNeed[] Textures, uint[] CellIds);

public readonly unsafe partial struct Cell
{
    public ref readonly Frame Frame => ref *frame;

    /// <summary>Of the room, before the frame applies.</summary>
    public ref readonly Bounds Bounds => ref *bounds;

    /// <summary>Whether the cell with this number is in the visible set.</summary>
    public bool Sees(ushort number)
    {
        fixed (Cell* self = &this) return visible.count > 0 && acp_cell_sees(self, number) != 0;
    }

    /// <summary>Cell numbers, ascending. Some may name cells that do not exist.</summary>
    public ushort[] ListVisible()
    {
        if (visible.count == 0) return [];
        ushort[] numbers = new ushort[visible.count];
        fixed (Cell* self = &this)
        fixed (ushort* first = numbers) acp_list_visible(self, first);
        return numbers;
    }
}

public readonly unsafe partial struct Landblock
{
    public bool HasTerrain => terrain != null;

    public ref readonly Terrain Terrain =>
        ref *(HasTerrain ? terrain : throw new InvalidOperationException("The landblock has no terrain."));

    /// <summary>Bit 8x + y is set if square (x, y) is cut from south-west to north-east.</summary>
    public ulong Diagonals => acp_terrain_diagonals(id);

    public Water GetWater()
    {
        Water water;
        fixed (Landblock* self = &this) acp_get_water(self, &water).Check();
        return water;
    }
}

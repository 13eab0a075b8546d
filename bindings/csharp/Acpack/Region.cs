namespace Acpack;

public sealed unsafe partial class Pack
{
    public Region GetRegion()
    {
        Region region;
        acp_get_region(Handle, &region).Check();
        return region;
    }
}

public readonly unsafe partial struct Region
{
    /// <summary>In metres, by a terrain's height index.</summary>
    public ReadOnlySpan<float> LandHeights => new(Checked.land_heights, (int)ACP_HEIGHT_STEPS);

    public ref readonly Calendar Calendar => ref *Checked.calendar;

    /// <summary>Anyone can make a default struct, whose null pointers C would follow.</summary>
    [System.Diagnostics.CodeAnalysis.UnscopedRef]
    internal ref readonly Region Checked
    {
        get
        {
            if (land_heights == null) throw new InvalidOperationException("Get the Region from a pack.");
            return ref this;
        }
    }

    // ---- Terrain. Points are relative to the landblock's south-west corner, from 0 to 192. ----

    public float GetGroundHeight(Landblock landblock, float x, float y)
    {
        float height;
        fixed (Region* self = &Checked) acp_ground_height(self, &landblock, x, y, &height).Check();
        return height;
    }

    public Footing GetFooting(Landblock landblock, float x, float y)
    {
        Footing footing;
        fixed (Region* self = &Checked) acp_get_footing(self, &landblock, x, y, &footing).Check();
        return footing;
    }

    public TerrainMesh GetTerrainMesh(Landblock landblock)
    {
        TerrainMesh mesh;
        fixed (Region* self = &Checked) acp_terrain_triangles(self, &landblock, &mesh).Check();
        return mesh;
    }

    // ---- The sky ----

    public SkyTime GetSkyTime(double serverSeconds)
    {
        SkyTime when;
        fixed (Region* self = &Checked) acp_get_sky_time(self, serverSeconds, &when).Check();
        return when;
    }

    public SkyLight GetSkyLight(SkyTime when) => At<SkyLight>(when, &acp_get_sky_light);

    /// <summary>The sky's light as it falls on objects and rooms.</summary>
    public SkyLight GetObjectLight(SkyTime when) => At<SkyLight>(when, &acp_get_object_light);

    /// <summary>The sky's light as it falls on the terrain.</summary>
    public SkyLight GetGroundLight(SkyTime when) => At<SkyLight>(when, &acp_get_ground_light);

    public Shadow GetShadow(SkyTime when) => At<Shadow>(when, &acp_get_shadow);

    /// <summary>An object of the day group, in drawing order, or null past the last.</summary>
    public SkyBody? GetSkyBody(SkyTime when, uint index, double seconds)
    {
        SkyBody body;
        fixed (Region* self = &Checked)
            return acp_get_sky_body(self, &when, index, seconds, &body).IsFound() ? body : null;
    }

    private T At<T>(SkyTime when, delegate*<Region*, SkyTime*, T*, Result> get) where T : unmanaged
    {
        T value;
        fixed (Region* self = &Checked) get(self, &when, &value).Check();
        return value;
    }
}

public unsafe partial struct SkyBody
{
    /// <summary>The body's transform in the world.</summary>
    public readonly Transform Place(Vector3 camera)
    {
        Transform transform;
        fixed (SkyBody* self = &this) acp_place_sky_body(self, &camera, &transform);
        return transform;
    }

    /// <summary>A material of the body's model as the sky draws it.</summary>
    public readonly Material Apply(Material material)
    {
        Material changed;
        fixed (SkyBody* self = &this) acp_sky_material(self, &material, &changed);
        return changed;
    }
}

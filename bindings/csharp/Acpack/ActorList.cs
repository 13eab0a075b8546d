using System.Runtime.InteropServices;

namespace Acpack;

public partial struct Instance
{
    /// <summary>A mesh or a setup, fully opaque.</summary>
    public Instance(uint id, Transform transform) => (Id, Transform, Opacity) = (id, transform, 1);
}

/// <summary>The client's own creatures, doors and particles. Clear and fill it for each frame.</summary>
public sealed unsafe class ActorList
{
    private readonly List<acp_actor> actors = [];
    private readonly List<object> owners = []; // of the memory that the actors point to

    public int Count => actors.Count;

    internal Span<acp_actor> Raw => CollectionsMarshal.AsSpan(actors);

    public void Clear()
    {
        actors.Clear();
        owners.Clear();
    }

    /// <summary>
    /// The instance's transform is relative to the landblock of the cell that it is in. Cell 0 is outdoors, in
    /// the eye's landblock. Of the effects, only their changes to materials are taken.
    /// </summary>
    public void Add(in Instance instance, uint cellId, Appearance? appearance = null, Effects? effects = null)
    {
        CollectionsMarshal.SetCount(actors, Count + 1);
        ref acp_actor actor = ref Raw[^1];
        actor = default;
        actor.instance = instance;
        actor.cell_id = cellId;
        if (appearance is not null)
        {
            owners.Add(appearance);
            actor.instance.appearance = appearance.Address;
        }
        if (effects is not null)
        {
            acp_object_look look = effects.Look;
            owners.Add(effects);
            actor.looks = look.parts;
            actor.look_count = look.parts == null ? 0 : look.part_count;
        }
    }

    /// <summary>Adds the live particles of an object that is in this cell.</summary>
    public void AddParticles(Effects effects, uint cellId)
    {
        foreach (ref readonly Instance particle in effects.GetParticles()) Add(particle, cellId);
    }
}

// Brings the sample world's pack up to date, and builds a second of frames in which a dressed hob waves.
using System.Numerics;
using System.Runtime.InteropServices;
using Acpack;

const uint Village = 0xA9B4FFFF, Hob = 0x02000005, Coat = 0x10000001, Wave = 0x13000087;
const double Step = 1.0 / 30;

if (args is not [string datDirectory, string packPath])
{
    Console.Error.WriteLine("usage: Example SAMPLE_DAT_DIRECTORY PACK");
    return 2;
}

BakeResult update = await Baker.UpdateAsync(new(packPath, datDirectory));
Console.WriteLine($"update: {update.Action}");

using var pack = Pack.Open(packPath);
using var decoder = new TextureDecoder();
var world = new World(pack, new() { Flags = WorldFlags.WholePools, Radius = 1 });
var gpu = new Gpu();
gpu.AddBuffer(pack.Vertices);
gpu.AddBuffer(pack.Indices);

// Each dyed texture gets a handle, from 1 up, however many creatures wear it.
var (outfit, hob, handles) = (new Outfit(), new Appearance(pack, Hob), new Dictionary<ulong, uint>());
outfit.Wear(pack, Hob, Coat, templateKey: 1, shades: 0.5);
hob.Dress(outfit, (key, textureId, options) =>
{
    if (handles.TryAdd(key, (uint)handles.Count + 1))
        world.SetHandleUploaded(handles[key], gpu.AddTexture(decoder.Read(pack, textureId, options)));
    return handles[key];
});

float ground = pack.GetRegion().GetGroundHeight(pack.Find<Landblock>(Village), 84, 96);
var transform = Transform.At(new(84, 96, ground));
var (player, actors) = (new Player(pack, Hob), new ActorList());
player.Play(Wave);

var view = new View
{
    CellId = Village,
    Eye = new(84, 90, ground + 2),
    Forward = Vector3.UnitY,
    FieldOfView = 60,
    Aspect = 16f / 9,
    SkyTime = new() { Time = 0.5f },
};
for (int number = 0; number <= 30; number++)
{
    view.Seconds += Step;
    transform *= player.Advance(Step);
    player.GetPose(hob.Pose);
    actors.Clear();
    actors.Add(new(Hob, transform) { UserData = 1 }, Village, hob);

    // A frame leaves out what is not uploaded, so the first one in a place is built twice.
    FrameData frame = world.BuildFrame(view, actors);
    if (frame.MissingCount > 0)
    {
        Stream();
        frame = world.BuildFrame(view, actors);
    }
    if (number % 15 == 0) Gpu.Draw(number, frame);
}
Console.WriteLine($"uploaded {gpu.TextureCount} textures, {handles.Count} of them dyed, and {gpu.Bytes / 1024} KiB");
return 0;

void Stream()
{
    // With WholePools, no geometry arrives.
    while (world.TryGetChange(out Change change))
    {
        if (!change.Arrived) continue;
        world.SetUploaded(change.Resource, change.Kind == ChangeKind.Texture
            ? gpu.AddTexture(decoder.Read(pack, change.Texture.Id, change.ReadFlags))
            : gpu.AddBuffer(change.Patch));
    }
}

/// <summary>Stands in for a renderer.</summary>
internal sealed class Gpu
{
    public long Bytes { get; private set; }
    public uint TextureCount { get; private set; }

    public Upload AddBuffer<T>(ReadOnlySpan<T> items) where T : struct
    {
        Bytes += MemoryMarshal.AsBytes(items).Length;
        return default;
    }

    public Upload AddTexture(ReadOnlySpan<byte> texels) => AddBuffer(texels) with { Binding = ++TextureCount };

    public static void Draw(int number, FrameData frame)
    {
        int hobDraws = 0;
        foreach (ref readonly FrameInstance draw in frame.Instances) hobDraws += draw.UserData == 1 ? 1 : 0;
        Console.WriteLine($"frame {number}: {frame.Instances.Length} draws in {frame.Runs.Length} calls, " +
            $"{hobDraws} for the hob, {frame.MissingCount} missing");
    }
}

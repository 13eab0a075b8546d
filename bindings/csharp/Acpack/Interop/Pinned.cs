using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

[module: SkipLocalsInit]
[assembly: DisableRuntimeMarshalling]

namespace Acpack.Interop;

/// <summary>
/// An array that never moves, so C may point into it for as long as something refers to it. It is not zeroed,
/// so the system backs only the pages that come into use.
/// </summary>
internal readonly unsafe struct Pinned<T>(int length) where T : unmanaged
{
    public T[] Items { get; } = GC.AllocateUninitializedArray<T>(length, pinned: true);

    public T* Address => (T*)Unsafe.AsPointer(ref MemoryMarshal.GetArrayDataReference(Items));

    /// <summary>A span of what C has put in the array. Unlike the pointer, it keeps the array alive.</summary>
    public ReadOnlySpan<TPart> Within<TPart>(TPart* start, uint count) where TPart : unmanaged
    {
        if (start == null) return [];
        ref T first = ref MemoryMarshal.GetArrayDataReference(Items);
        ref T place = ref Unsafe.AddByteOffset(ref first, (nint)start - (nint)Address);
        return MemoryMarshal.CreateReadOnlySpan(ref Unsafe.As<T, TPart>(ref place), (int)count);
    }
}

internal static class Pinned
{
    /// <summary>Aligned to 8.</summary>
    public static Pinned<ulong> Bytes(ulong size) => new(checked((int)((size + 7) / 8)));
}

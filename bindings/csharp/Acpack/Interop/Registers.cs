using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;

namespace Acpack.Interop;

internal static class Registers
{
    /// <summary>
    /// .NET 8 copies structs through AVX registers and leaves their upper halves in use, which slows C's SSE
    /// code by a tenth. It does clear them, with vzeroupper, at the end of a method that names a Vector256.
    /// </summary>
    public static void PrepareForC()
    {
        if (Avx.IsSupported) _ = Widen(0);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static int Widen(float value) => Avx.MoveMask(Vector256.Create(value));
}

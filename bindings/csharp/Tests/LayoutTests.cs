using System.Reflection;
using System.Runtime.InteropServices;
using Acpack.Interop;

namespace Acpack.Tests;

internal static class LayoutTests
{
    public static void SizesOffsetsAndConstantsAreThoseOfC()
    {
        string[] inC = File.ReadAllLines(InScratch("layout.txt"));
        List<string> lines = Layout.Lines();
        Check(inC.Length > 1000);
        Equal(lines.Count, inC.Length);
        foreach (var (line, expected) in lines.Zip(inC)) Equal(line, expected);
    }

    public static void TheLibrariesHaveEveryFunction()
    {
        MethodInfo[] functions = typeof(Native).GetMethods(BindingFlags.Public | BindingFlags.Static);
        Check(functions.Length > 100);
        foreach (MethodInfo function in functions) Marshal.Prelink(function);
        Equal(Pack.Version, typeof(Pack).Assembly.GetName().Version!.ToString(3));
    }
}

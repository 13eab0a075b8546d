using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Acpack.Interop;

internal static unsafe class Utf8
{
    public static string Read(void* text) => Marshal.PtrToStringUTF8((nint)text) ?? "";

    /// <summary>The path with its terminator. C would silently cut it at a NUL inside.</summary>
    public static byte[] Path(string path, [CallerArgumentExpression(nameof(path))] string name = "")
    {
        ArgumentException.ThrowIfNullOrEmpty(path, name);
        if (path.Contains('\0')) throw new ArgumentException("A path cannot hold a NUL.", name);
        return Encoding.UTF8.GetBytes(path + '\0');
    }
}

using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Acpack.Tests;

internal sealed class CheckException(string message) : Exception(message);

internal static class Checks
{
    public static void Check(bool condition, [CallerArgumentExpression(nameof(condition))] string text = "")
    {
        if (!condition) throw new CheckException($"false: {text}");
    }

    public static void Equal<T>(T actual, T expected, [CallerArgumentExpression(nameof(actual))] string text = "") =>
        Check(EqualityComparer<T>.Default.Equals(actual, expected), $"{text} is {actual}, not {expected}");

    public static T Throws<T>(Action call) where T : Exception
    {
        try
        {
            call();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new CheckException($"no {typeof(T).Name}");
    }

    public static PackException Fails(Result result, Action call)
    {
        PackException failure = Throws<PackException>(call);
        Equal(failure.Result, result);
        return failure;
    }

    public static bool SameBytes<T>(ReadOnlySpan<T> first, ReadOnlySpan<T> second) where T : struct =>
        MemoryMarshal.AsBytes(first).SequenceEqual(MemoryMarshal.AsBytes(second));
}

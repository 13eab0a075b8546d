using System.Diagnostics.CodeAnalysis;

namespace Acpack;

/// <summary>A failure of the C libraries.</summary>
public sealed class PackException(Result result, string message) : Exception(message)
{
    public Result Result { get; } = result;

    /// <summary>After a bake or an update, the problems that it had met in the DATs.</summary>
    public IReadOnlyList<Problem> Problems { get; init; } = [];
}

internal static unsafe class Results
{
    public static string Text(this Result result) => Utf8.Read(acp_result_text(result));

    public static void Check(this Result result)
    {
        if (result != Result.Ok) Throw(result, null);
    }

    public static void Check(this Result result, acp_error* error)
    {
        if (result != Result.Ok) Throw(result, error);
    }

    /// <summary>False for what is simply not there. Any other failure is thrown.</summary>
    public static bool IsFound(this Result result)
    {
        if (result == Result.Ok) return true;
        if (result is not (Result.NotFound or Result.LeftOut or Result.NotBaked)) Throw(result, null);
        return false;
    }

    /// <summary>For the calls that make something, and give null on failure.</summary>
    public static T* Made<T>(T* made, acp_error* error) where T : unmanaged
    {
        if (made == null) Throw(error->code, error);
        return made;
    }

    [DoesNotReturn]
    private static void Throw(Result result, acp_error* error) =>
        throw new PackException(result, error == null ? result.Text() : Utf8.Read(&error->message));
}

public unsafe partial struct Problem
{
    /// <summary>Such as "0x08000001: its texture 0x05FFFFFF is missing".</summary>
    public override readonly string ToString()
    {
        acp_problem_text text;
        fixed (Problem* self = &this) acp_describe_problem(self, &text);
        return $"0x{Id:X8}: {Utf8.Read(&text.reason)}";
    }
}

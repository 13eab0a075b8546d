using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;

namespace Acpack.Interop;

/// <summary>
/// The context of a call back from C. It lies on the stack of the method that called C, and holds an
/// exception until that call has returned, because one that crossed C would end the process.
/// </summary>
internal unsafe struct Callback<TTarget>(TTarget target)
{
    private ExceptionDispatchInfo? failure;

    public void* Context => Unsafe.AsPointer(ref this);

    /// <summary>Gives <paramref name="refusal"/> if this call or an earlier one threw.</summary>
    public static TResult Run<TArgument, TResult>(
        void* context, TArgument argument, Func<TTarget, TArgument, TResult> body, TResult refusal)
    {
        ref var callback = ref Unsafe.AsRef<Callback<TTarget>>(context);
        try
        {
            if (callback.failure is null) return body(callback.Target, argument);
        }
        catch (Exception exception)
        {
            callback.failure = ExceptionDispatchInfo.Capture(exception);
        }
        return refusal;
    }

    private TTarget Target { get; } = target;

    public readonly void ThrowIfFailed() => failure?.Throw();
}

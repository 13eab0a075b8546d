using Microsoft.Win32.SafeHandles;

namespace Acpack.Interop;

/// <summary>An object of C's. It is destroyed once it is disposed of or collected, and no call is using it.</summary>
internal sealed unsafe class Owned<T> : SafeHandleZeroOrMinusOneIsInvalid where T : unmanaged
{
    private readonly delegate*<T*, void> destroy;

    public Owned(T* pointer, delegate*<T*, void> destroy) : base(ownsHandle: true)
    {
        this.destroy = destroy;
        SetHandle((nint)pointer);
    }

    /// <summary>Holds the object until the lease is disposed of.</summary>
    public Lease Use()
    {
        bool added = false;
        DangerousAddRef(ref added);
        return new(this);
    }

    protected override bool ReleaseHandle()
    {
        destroy((T*)handle);
        return true;
    }

    internal readonly ref struct Lease(Owned<T> owner)
    {
        public T* Pointer => (T*)owner.handle;

        public void Dispose() => owner.DangerousRelease();
    }
}

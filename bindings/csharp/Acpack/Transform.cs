namespace Acpack;

public unsafe partial struct Transform
{
    public static Transform Identity => At(Vector3.Zero);

    public readonly Vector3 Translation => new(Rows[0][3], Rows[1][3], Rows[2][3]);

    public static Transform At(Vector3 origin)
    {
        // Whole rows, because copying a struct that was just written float by float stalls the processor.
        Transform transform;
        var rows = (Vector4*)&transform;
        rows[0] = new(1, 0, 0, origin.X);
        rows[1] = new(0, 1, 0, origin.Y);
        rows[2] = new(0, 0, 1, origin.Z);
        return transform;
    }

    /// <summary>Applies <paramref name="inner"/>, then <paramref name="outer"/>: the reverse of Matrix4x4.</summary>
    public static Transform operator *(Transform outer, Transform inner)
    {
        Transform product;
        acp_multiply_transforms(&outer, &inner, &product);
        return product;
    }

    /// <summary>Transposes the matrix, because System.Numerics has row vectors, and drops its projection.</summary>
    public static Transform From(Matrix4x4 matrix)
    {
        matrix = Matrix4x4.Transpose(matrix);
        return *(Transform*)&matrix;
    }

    public readonly Matrix4x4 ToMatrix()
    {
        Matrix4x4 matrix = Matrix4x4.Identity;
        *(Transform*)&matrix = this;
        return Matrix4x4.Transpose(matrix);
    }
}

public unsafe partial struct Frame
{
    /// <summary>The rotation is used as stored, not normalised.</summary>
    public readonly Transform ToTransform()
    {
        Transform transform;
        fixed (Frame* self = &this) acp_frame_transform(self, &transform);
        return transform;
    }
}

public partial struct Rotation
{
    public readonly Quaternion ToQuaternion() => new(X, Y, Z, W);
}

// Times each loop in C# and in C by turns, and prints the best of each.
using System.Diagnostics;
using System.Globalization;
using Acpack.Benchmark;

if (args is not [string overhead, string path, string cell, string x, string y, string z])
{
    Console.Error.WriteLine("usage: Benchmark C_PROGRAM PACK CELL_ID X Y Z");
    return 2;
}

using Loops loops = new(path, Convert.ToUInt32(cell, 16), new(Number(x), Number(y), Number(z)));
using Process other = Process.Start(
    new ProcessStartInfo(overhead, args[1..]) { RedirectStandardInput = true, RedirectStandardOutput = true })!;

Console.WriteLine($"{"",-10} {"C, us",10} {"C#, us",10} {"ratio",6}");
Compare("lookups", loops.Lookups);
Compare("textures", loops.Textures);
Compare("motion", loops.Motion);
Compare("draw list", loops.DrawList);
Compare("frames", loops.Frames);
Compare("crowd", loops.Crowd);
other.StandardInput.Close();
return 0;

void Compare(string name, Func<long> loop)
{
    double inC = double.MaxValue, inCSharp = double.MaxValue;
    // Long enough for the runtime to optimise the loop.
    var whole = Stopwatch.StartNew();
    for (int round = 0; round < 100 || whole.Elapsed.TotalSeconds < 3; round++)
    {
        other.StandardInput.WriteLine(name);
        long[] answer = Array.ConvertAll(other.StandardOutput.ReadLine()!.Split(' '), long.Parse);
        long start = Stopwatch.GetTimestamp(), sum = loop(), ticks = Stopwatch.GetTimestamp() - start;
        inCSharp = Math.Min(inCSharp, ticks * 1e6 / Stopwatch.Frequency);
        inC = Math.Min(inC, answer[0] / 1e3);
        if (sum != answer[1]) throw new InvalidOperationException($"{name}: C# gives {sum}, and C {answer[1]}");
    }
    Console.WriteLine($"{name,-10} {inC,10:F1} {inCSharp,10:F1} {inCSharp / inC,6:F2}");
}

static float Number(string text) => float.Parse(text, CultureInfo.InvariantCulture);

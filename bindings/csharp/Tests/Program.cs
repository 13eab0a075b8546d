// Runs every public static method of every class whose name ends in Tests.
using System.Reflection;

if (args is not [string checkout, string scratch])
{
    Console.Error.WriteLine("usage: Tests CHECKOUT SCRATCH_DIRECTORY (scripts/test-csharp prepares that)");
    return 2;
}
(Checkout, Scratch) = (Path.GetFullPath(checkout), Path.GetFullPath(scratch));

var tests = Assembly.GetExecutingAssembly().GetTypes()
    .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
    .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static));
int passed = 0, failed = 0;
foreach (MethodInfo test in tests)
{
    // The name comes first, in case the process dies.
    Console.Write($"{test.Name} ... ");
    try
    {
        test.CreateDelegate<Action>()();
        Console.WriteLine("ok");
        passed++;
    }
    catch (Exception exception)
    {
        Console.WriteLine($"FAILED\n{exception}");
        failed++;
    }
}
Console.WriteLine($"{passed} passed, {failed} failed");
return failed == 0 && passed > 0 ? 0 : 1;

// The members of Unity's API that the recorder uses, and a game of two agents in a German locale.
using System.Globalization;
using System.Reflection;
using UnityEngine;
using UnityEngine.AI;

namespace UnityEngine
{
    public struct Vector3 { public float x, y, z; }
    public enum FindObjectsSortMode { None }
    public class TooltipAttribute : System.Attribute { public TooltipAttribute(string text) {} }
    public class RangeAttribute : System.Attribute { public RangeAttribute(float least, float most) {} }
    public static class Application { public static string persistentDataPath = "."; }
    public static class Time { public static float time; }
    public static class Debug { public static void Log(object message) {} }
    public class Transform { public Vector3 position, lossyScale = new Vector3 { x = 1, y = 1, z = 1 }; }
    public class Object
    {
        public static object all;
        public string name;
        public static T[] FindObjectsOfType<T>() => (T[])all;
        public static T[] FindObjectsByType<T>(FindObjectsSortMode mode) => (T[])all;
    }
    public class Behaviour : Object { public bool enabled = true; public Transform transform = new Transform(); }
    public class MonoBehaviour : Behaviour {}
}

namespace UnityEngine.AI
{
    public enum NavMeshPathStatus { PathComplete, PathPartial, PathInvalid }
    public static class NavMesh { public static string GetSettingsNameFromID(int id) => "Humanoid"; }
    public class NavMeshAgent : Behaviour
    {
        public bool isOnNavMesh = true, isStopped, pathPending, isOnOffMeshLink, hasPath;
        public float baseOffset, radius = 0.5f, remainingDistance, stoppingDistance;
        public int agentTypeID;
        public Vector3 destination, velocity;
        public NavMeshPathStatus pathStatus;
    }
}

static class Game
{
    static void Main()
    {
        System.Threading.Thread.CurrentThread.CurrentCulture = new CultureInfo("de-DE");
        var guard = new NavMeshAgent { name = "Guard, \"A\"", baseOffset = 1, pathStatus = NavMeshPathStatus.PathPartial };
        guard.transform.position = new Vector3 { x = 9.25f, y = 1 };
        guard.destination = new Vector3 { x = 23, z = 1 };
        var idler = new NavMeshAgent { name = guard.name };
        idler.transform.position = new Vector3 { x = -5.5f };
        Object.all = new[] { guard, idler };

        var recorder = new NavscopeRecorder();
        System.Action<string> send = message => typeof(NavscopeRecorder)
            .GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(recorder, null);
        send("OnEnable");
        for (Time.time = 0; Time.time < 10; Time.time += 0.02f) send("LateUpdate");
        send("OnDisable");
    }
}

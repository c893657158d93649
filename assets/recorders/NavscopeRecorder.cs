// Writes what every NavMeshAgent does, for `navscope view SCENE --recording FILE`.
// Copy it into Assets, and add it to one object of the scene. The console says where the file is.
using System;
using System.IO;
using UnityEngine;
using UnityEngine.AI;

public class NavscopeRecorder : MonoBehaviour
{
    [Tooltip("A full path, or a name in Application.persistentDataPath. The file is replaced on each start.")]
    public string file = "navscope.csv";
    [Range(1, 60)] public float samplesPerSecond = 10;

    StreamWriter writer;
    float nextSample;

    void OnEnable()
    {
        string path = Path.Combine(Application.persistentDataPath, file);
        writer = new StreamWriter(new FileStream(path, FileMode.Create, FileAccess.Write, FileShare.ReadWrite));
        writer.WriteLine("time,agent,x,y,z,goal_x,goal_y,goal_z,vx,vy,vz,radius,agent_type,state");
        Debug.Log("Recording agents for navscope in " + path);
    }

    void OnDisable()
    {
        if (writer != null) writer.Dispose();
        writer = null;
    }

    void LateUpdate()
    {
        if (writer == null || Time.time < nextSample) return;
        nextSample = Time.time + 1 / samplesPerSecond;
#if UNITY_2022_2_OR_NEWER
        NavMeshAgent[] agents = FindObjectsByType<NavMeshAgent>(FindObjectsSortMode.None);
#else
        NavMeshAgent[] agents = FindObjectsOfType<NavMeshAgent>();
#endif
        foreach (NavMeshAgent agent in agents)
        {
            if (agent.enabled) Write(agent);
        }
        writer.Flush();
    }

    void Write(NavMeshAgent agent)
    {
        Vector3 scale = agent.transform.lossyScale;
        Vector3 feet = agent.transform.position;
        feet.y -= agent.baseOffset * scale.y;
        // isStopped may be read only on the mesh.
        string state = !agent.isOnNavMesh ? "off the NavMesh"
            : agent.isStopped ? "stopped"
            : agent.pathPending ? "path pending"
            : agent.isOnOffMeshLink ? "on a link"
            : agent.pathStatus.ToString();
        // An agent at the end of a partial path still wants to go on. One within its stopping distance does not.
        bool hasGoal = agent.isOnNavMesh && !agent.isStopped &&
            (agent.pathStatus == NavMeshPathStatus.PathPartial ||
             (agent.hasPath && agent.remainingDistance > agent.stoppingDistance));
        writer.WriteLine(string.Join(",",
            Number(Time.time),
            // Copies of a prefab have the same name.
            Quoted(agent.name + " " + ((uint)agent.GetHashCode()).ToString("x")),
            Point(feet),
            hasGoal ? Point(agent.destination) : ",,",
            Point(agent.velocity),
            Number(agent.radius * Math.Max(Math.Abs(scale.x), Math.Abs(scale.z))),
            Quoted(NavMesh.GetSettingsNameFromID(agent.agentTypeID)),
            state));
    }

    static string Number(float value) => value.ToString("F3", System.Globalization.CultureInfo.InvariantCulture);
    static string Point(Vector3 point) => Number(point.x) + "," + Number(point.y) + "," + Number(point.z);
    static string Quoted(string text) => "\"" + text.Replace("\"", "\"\"") + "\"";
}

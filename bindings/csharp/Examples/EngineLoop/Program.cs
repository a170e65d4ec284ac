// Drives both loops with made-up frames, and reports what the engine was told.
using System;
using Reprise;

namespace EngineLoop
{
    static class Program
    {
        static void Main()
        {
            using (Game game = Rules.Define())
            {
                PlayLocally(game);
                PlayOnline(game);
            }
        }

        static void PlayLocally(Game game)
        {
            var engine = new Engine();
            using (var loop = new LocalLoop(game, new Presenter(engine)))
            {
                for (int frame = 0; frame < 12; ++frame)
                {
                    loop.Frame(1.0 / 144, pressedNow: frame == 0);
                    Console.WriteLine(FormattableString.Invariant($"tick {loop.Tick}: drawn at {engine.LastX:F2}"));
                }
            }
        }

        static void PlayOnline(Game game)
        {
            var engine = new Engine();
            var presenter = new Presenter(engine);
            int presses = 0;
            var conditions = new NetworkConditions { Latency = TimeSpan.FromMilliseconds(90) };
            using (var network = new SimulatedNetwork(conditions))
            using (var host = new OnlineLoop(game, new Presenter(new Engine()), network.Open(1), null))
            using (var guest = new OnlineLoop(game, presenter, network.Open(2), 1))
            {
                for (int frame = 0; frame < 1000; ++frame)
                {
                    TimeSpan now = network.Advance(TimeSpan.FromMilliseconds(7));
                    bool hostPresses = frame > 300 && frame < 800 && frame % 31 == 0;
                    bool guestPresses = frame > 300 && frame < 800 && frame % 17 == 0;
                    presses += (hostPresses ? 1 : 0) + (guestPresses ? 1 : 0);
                    host.Frame(now, hostPresses);
                    guest.Frame(now, guestPresses);
                    if (host.Session.World == null && host.Session.Info.IsPresent(1))
                        host.Session.Start();
                }
            }
            Console.WriteLine($"{presses} presses, {engine.SoundsPlayed - engine.SoundsStopped} sounds that stood");
            Console.WriteLine($"sounds were cancelled: {engine.SoundsStopped > 0}");
            Console.WriteLine($"views were rebound: {presenter.Rebounds > 0}");
            Console.WriteLine($"sprites left: {engine.Sprites}");
        }
    }
}

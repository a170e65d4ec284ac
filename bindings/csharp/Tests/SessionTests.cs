using System;
using System.Collections.Generic;
using System.IO;
using System.Text;
using System.Threading;

namespace Reprise.Tests
{
    /// <summary>One end of a wire in memory, which allocates nothing.</summary>
    sealed class Wire : IPacketCarrier
    {
        const int Slots = 64, Room = 8192;

        readonly byte[] bytes = new byte[Slots * Room];
        readonly int[] sizes = new int[Slots];
        int written, read;

        public Wire Other { get; set; }

        public bool TryReceive(Span<byte> buffer, out int size, out ulong peer)
        {
            peer = 1;
            size = read < written ? sizes[read % Slots] : 0;
            if (read == written)
                return false;
            new Span<byte>(bytes, read++ % Slots * Room, size).CopyTo(buffer);
            return true;
        }

        public void Send(ReadOnlySpan<byte> packet, ulong peer)
        {
            packet.CopyTo(new Span<byte>(Other.bytes, Other.written % Slots * Room, Room));
            Other.sizes[Other.written++ % Slots] = packet.Length;
        }
    }

    /// <summary>A host and a guest on a wire, who start a match as soon as they have met.</summary>
    sealed class Match : IDisposable
    {
        readonly Wire hostEnd = new Wire(), guestEnd = new Wire();
        TimeSpan now;

        public Match(Game game, SessionOptions host, SessionOptions guest)
        {
            hostEnd.Other = guestEnd;
            guestEnd.Other = hostEnd;
            Host = Session.Host(game, host);
            Guest = Session.Join(game, 1, guest);
        }

        public Session Host { get; }
        public Session Guest { get; }

        public void Frame()
        {
            now += new TimeSpan(166670);
            Host.Update(hostEnd, now);
            Guest.Update(guestEnd, now);
            if (Host.World == null && Host.Info.IsPresent(1))
                Host.Start();
        }

        public void Until(Func<bool> done)
        {
            for (int frame = 0; !done(); ++frame)
            {
                Expect.That(frame < 2000, "it happens in time");
                Frame();
            }
        }

        public void Dispose()
        {
            Host.Dispose();
            Guest.Dispose();
        }
    }

    static class SessionTests
    {
        static Game Adder() => Make.GameOf(new GameSystem("Adder", Access.WriteResource<Count>(), Access.Input<Count>())
            .OnRun(c =>
                c.WriteResource<Count>().Value += c.Players.Held<Count>(0).Value + c.Players.Held<Count>(1).Value));

        public static void AFaultOfAConfirmedTickIsAnEvent()
        {
            using (Game game = Make.GameOf(new GameSystem("Trip").OnRun(c => c.ReportFault("tripped"))))
            using (var match = new Match(game, null, null))
            {
                var texts = new List<string>();
                match.Until(() =>
                {
                    foreach (SessionEvent happened in match.Guest.Events)
                    {
                        if (happened.Kind == SessionEventKind.Fault)
                            texts.Add(happened.Text);
                    }
                    return match.Guest.Info.ConfirmedTick >= 20;
                });
                Expect.Equal(16, texts.Count);
                Expect.Equal("tick 15, Trip: tripped", texts[15]);
                Expect.Equal((long)match.Guest.Info.ConfirmedTick, match.Guest.FaultCount);
                Expect.Equal((long)match.Guest.World.Tick, match.Guest.World.FaultCount());
                Expect.Equal(0, match.Guest.World.Notices().Count);
            }
        }

        public static void AMatchOverAHostsOwnCarrierUsesEveryCallback()
        {
            int guesses = 0, confirmedSum = 0, nextTick = 0;
            TickInput kept = null;
            Condition finished = c => c.ReadResource<Count>().Value >= 100;
            var host = new SessionOptions
            {
                Delay = 0,
                Finished = finished,
                ReadInput = (input, me) => (kept = input).SetHeld(me, new Count(1)),
                Predict = (input, player, ticksAhead) => guesses += player * ticksAhead,
                Confirmed = (input, tick) =>
                {
                    Expect.Equal(nextTick++, tick);
                    confirmedSum += input.Held<Count>(0).Value + input.Held<Count>(1).Value;
                }
            };
            var guest = new SessionOptions { Delay = 0, Finished = finished };
            guest.ReadInput = (input, me) => input.SetHeld(me, new Count(2));
            using (Game game = Adder())
            using (var match = new Match(game, host, guest))
            {
                match.Until(() =>
                    match.Guest.Info.Ending != MatchEnding.None && match.Host.Info.Ending != MatchEnding.None);
                Expect.Equal(MatchEnding.Finished, match.Guest.Info.Ending);
                Expect.Equal(confirmedSum, match.Guest.World.Context.ReadResource<Count>().Value);
                Expect.That(confirmedSum >= 100 && guesses > 0, "it guessed, and played to the end");
                Expect.That(match.Guest.Info.IsLocal(1) && !match.Guest.Info.IsLocal(0),
                    "the guest has the second slot");
                Expect.That(match.Guest.Ticket().Length > 0 && match.Host.Ticket() == null,
                    "only a guest has a ticket");
                Expect.Refused(ErrorKind.Handle, "input", () => kept.ClearEvents());
            }
        }

        sealed class Flood : IPacketCarrier
        {
            public int Packets { get; private set; }

            public bool TryReceive(Span<byte> buffer, out int size, out ulong peer)
            {
                size = 1;
                peer = 1;
                return ++Packets < 100000;
            }

            public void Send(ReadOnlySpan<byte> packet, ulong peer)
            {
            }
        }

        public static void AFloodDoesNotKeepAnUpdateFromEnding()
        {
            var flood = new Flood();
            using (Game game = Adder())
            using (Session host = Session.Host(game))
                host.Update(flood, TimeSpan.Zero);
            Expect.Equal(4096, flood.Packets);
        }

        public static void MessagesAndLeavingAreReported()
        {
            var log = new List<string>();
            using (Game game = Adder())
            using (var match = new Match(game, null, null))
            {
                match.Until(() => match.Guest.World != null);
                match.Guest.Send(Encoding.UTF8.GetBytes("a\0ü"));
                match.Until(() =>
                {
                    foreach (SessionEvent news in match.Host.Events)
                    {
                        if (news.Kind == SessionEventKind.Message)
                            log.Add($"{news.Player}:{news.Bytes.Length}:{news.Text}");
                    }
                    return log.Count != 0;
                });
                match.Guest.Leave();
                match.Until(() => match.Guest.Info.Phase == SessionPhase.Closed && !match.Host.Info.IsPresent(1));
            }
            Expect.Log("1:4:a\0ü", log);
        }

        public static void AnExceptionComesOutOfTheUpdateAndPlayGoesOn()
        {
            var thrown = new FormatException("no pad");
            int reads = 0;
            var host = new SessionOptions
            {
                ReadInput = (input, me) => input.SetHeld(me, ++reads != 5 ? new Count(1) : throw thrown)
            };
            using (Game game = Adder())
            using (var match = new Match(game, host, null))
            {
                Expect.Equal<Exception>(thrown,
                    Expect.Throws<RepriseException>(() => match.Until(() => reads > 5)).InnerException);
                match.Until(() => match.Guest.Info.ConfirmedTick > 20);
                Expect.Equal(null, Expect.Throws<RepriseException>(match.Guest.Stop).InnerException);
            }
        }

        public static void AStoppedMatchLeavesAReplay()
        {
            const string path = "online.replay";
            var host = new SessionOptions { ReadInput = (input, me) => input.SetHeld(me, new Count(3)) };
            using (Game game = Adder())
            using (var match = new Match(game, host, null))
            {
                match.Until(() => match.Host.World != null);
                match.Host.Record(path);
                match.Until(() => match.Host.Info.ConfirmedTick > 20);
                match.Host.Stop();
                match.Until(() => match.Guest.Info.Ending == MatchEnding.Stopped);
                using (var replay = new Replay(game, File.ReadAllBytes(path)))
                {
                    File.Delete(path);
                    replay.Verify();
                    Expect.Equal(match.Guest.World.Digest(), replay.World.Digest());
                }
            }
        }

        public static void AGuestGivesUpOnANetworkThatIsCutOrLosesAll()
        {
            Expect.Equal(SessionPhase.Lobby, PhaseAfterTwoSeconds(network => { }));
            Expect.Equal(SessionPhase.Closed, PhaseAfterTwoSeconds(network => network.SetCut(2, 1, true)));
            Expect.Equal(SessionPhase.Closed,
                PhaseAfterTwoSeconds(network => network.SetConditions(new NetworkConditions { Loss = 1 })));
        }

        static SessionPhase PhaseAfterTwoSeconds(Action<SimulatedNetwork> spoil)
        {
            var hasty = new SessionOptions { Patience = TimeSpan.FromSeconds(1) };
            using (Game game = Adder())
            using (var network = new SimulatedNetwork())
            using (Transport hostSide = network.Open(1), guestSide = network.Open(2))
            using (Session host = Session.Host(game), guest = Session.Join(game, 1, hasty))
            {
                spoil(network);
                for (int frame = 0; frame < 100; ++frame)
                {
                    TimeSpan now = network.Advance(TimeSpan.FromMilliseconds(20));
                    host.Update(hostSide, now);
                    guest.Update(guestSide, now);
                }
                return guest.Info.Phase;
            }
        }

        public static void AGuestReachesItsHostOverUdp()
        {
            const string loopback = "127.0.0.1";
            using (Game game = Adder())
            using (Transport hostSide = Transport.ListenUdp(0, loopback), guestSide = Transport.OpenUdp(loopback))
            using (Session host = Session.Host(game),
                guest = Session.Join(game, Transport.ResolveUdp($"{loopback}:{hostSide.Port}")))
            {
                for (int frame = 0; frame < 5000 && guest.Info.Phase == SessionPhase.Connecting; ++frame)
                {
                    host.Update(hostSide, TimeSpan.FromMilliseconds(frame));
                    guest.Update(guestSide, TimeSpan.FromMilliseconds(frame));
                    Thread.Sleep(1);
                }
                Expect.Equal(SessionPhase.Lobby, guest.Info.Phase);
            }
        }
    }
}

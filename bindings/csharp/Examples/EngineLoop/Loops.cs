// What an engine calls on every frame: once for a local game, and once for an online one.
using System;
using Reprise;

namespace EngineLoop
{
    sealed class LocalLoop : IDisposable
    {
        const double TickSeconds = 1.0 / 60;

        readonly World world;
        readonly TickInput input;
        readonly Presenter presenter;
        double owed;
        bool pressed;

        public LocalLoop(Game game, Presenter presenter)
        {
            world = new World(game);
            input = new TickInput(world);
            this.presenter = presenter;
        }

        public int Tick => world.Tick;

        public void Frame(double seconds, bool pressedNow)
        {
            pressed |= pressedNow; // A frame without a tick must not lose a press.
            owed = Math.Min(owed + seconds, 6 * TickSeconds); // After a stall it does not race to catch up.
            for (; owed >= TickSeconds; owed -= TickSeconds)
            {
                input.SetHeld(0, new Controls { Throw = pressed });
                pressed = false;
                world.Step(input);
                input.ClearEvents();
                presenter.Capture(world);
            }
            presenter.Draw(owed / TickSeconds);
        }

        public void Dispose()
        {
            input.Dispose();
            world.Dispose();
        }
    }

    sealed class OnlineLoop : IDisposable
    {
        readonly Transport transport;
        readonly Presenter presenter;
        bool pressed;

        public OnlineLoop(Game game, Presenter presenter, Transport transport, ulong? host)
        {
            var options = new SessionOptions { ReadInput = ReadInput };
            Session = host.HasValue ? Session.Join(game, host.Value, options) : Session.Host(game, options);
            this.transport = transport;
            this.presenter = presenter;
        }

        public Session Session { get; }

        public void Frame(TimeSpan now, bool pressedNow)
        {
            pressed |= pressedNow;
            Session.Update(transport, now);
            if (Session.World == null)
                return;
            presenter.Capture(Session.World);
            presenter.Draw(Session.Info.TickFraction);
        }

        public void Dispose()
        {
            Session.Dispose();
            transport.Dispose();
        }

        void ReadInput(TickInput input, int player)
        {
            input.SetHeld(player, new Controls { Throw = pressed });
            pressed = false;
        }
    }
}

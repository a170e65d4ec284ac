// The jumper, wholly in C#: an actor that stands, moves and jumps, driven by a player.
using Reprise;

namespace Jumper
{
    struct Controls { public int Stick; public bool Jump; }
    struct Body { public int X, Y, Speed, Health; }

    // Commands, informs, and the data of a state.
    struct Move { public int Speed; }
    struct Jump { }
    struct Hurt { public int Amount; }
    struct Jumped { }
    struct Landed { public int X; }
    struct TookDamage { public int Health; }
    struct Jumping { public int Rise; }

    static class Rules
    {
        public static Game Define()
        {
            var game = new Game("jumper");
            game.AddSystem(new GameSystem("Level", Access.Entities, Access.Possession, Access.Actors)
                .OnInitialize(SetUpLevel)
                .On<Informed>(PrickWithSpikes));
            game.AddPlayerControllers<Controls>(Steer);
            game.AddActors(new ActorKind("Jumper", Access.Write<Body>())
                .Command<Move>().Command<Jump>().Command<Hurt>()
                .Inform<Jumped>().Inform<Landed>().Inform<TookDamage>());
            game.AddInstructions(new Instructions("jumper", "Jumper",
                new State("alive")
                    .OnUpdate(c => BodyOf(c).X += BodyOf(c).Speed)
                    .On<Move>((c, move) => BodyOf(c).Speed = move.Speed)
                    .On<Hurt>(TakeDamage),
                new State("idle", parent: "alive")
                    .TransitOn<Jump>("jumping")
                    .TransitWhen("moving", c => c.Read<Body>(c.Entity).Speed != 0),
                new State("moving", parent: "alive")
                    .TransitOn<Jump>("jumping")
                    .TransitWhen("idle", c => c.Read<Body>(c.Entity).Speed == 0),
                new State("jumping", parent: "alive")
                    .Data(new Jumping { Rise = 2 })
                    .OnEnter(c => c.Machine.Inform(new Jumped()))
                    .OnUpdate(Fly)
                    .OnExit(c => c.Machine.Inform(new Landed { X = BodyOf(c).X }))));
            return game;
        }

        static ref Body BodyOf(Context c) => ref c.Write<Body>(c.Entity);

        static void TakeDamage(Context c, Hurt hurt)
        {
            ref Body body = ref BodyOf(c);
            body.Health -= hurt.Amount;
            c.Machine.Inform(new TookDamage { Health = body.Health });
        }

        static void Fly(Context c)
        {
            ref Body body = ref BodyOf(c);
            ref Jumping jumping = ref c.Data<Jumping>();
            body.Y += jumping.Rise--;
            if (body.Y == 0)
                c.Machine.Transit("idle");
        }

        static void Steer(Context c, Controls held, Controls before)
        {
            if (held.Stick != before.Stick)
                c.Actors.Send(c.Actor, new Move { Speed = held.Stick });
            if (held.Jump && !before.Jump) // Pressed just before landing, it counts.
                c.Actors.Send(c.Actor, new Jump(), new SendOptions { Expiry = 3 });
            if (c.Actors.TryGetInform(c.Actor, out TookDamage _))
                c.Actors.Send(c.Actor, new Move { Speed = 0 });
        }

        static void SetUpLevel(Context c)
        {
            for (int player = 0; player < c.Players.Count; ++player)
            {
                Entity actor = c.Entities.Create(new Actor(), new Machine("jumper"), new Body { Health = 10 });
                c.Possession.Attach(c.Entities.Create(new PlayerController(player)), actor);
            }
        }

        static void PrickWithSpikes(Context c, Informed told)
        {
            if (told.Inform.TryGet(out Landed landed) && landed.X > 10)
                c.Actors.Send(told.Actor, new Hurt { Amount = 3 });
        }
    }
}

// Keeps an engine's sprites and sounds in step with a world, whether or not that rolls back.
using System.Collections.Generic;
using Reprise;

namespace EngineLoop
{
    sealed class Presenter
    {
        readonly Engine engine;
        readonly Dictionary<CueKey, Follower> followers = new Dictionary<CueKey, Follower>();
        readonly Dictionary<CueKey, Sound> unconfirmed = new Dictionary<CueKey, Sound>();
        int capturedTick;

        public Presenter(Engine engine) => this.engine = engine;

        public int Rebounds { get; private set; }

        public void Capture(World world)
        {
            FollowViews(world);
            PlayCues(world);
            RememberPositions(world);
        }

        public void Draw(double fraction)
        {
            foreach (Follower follower in followers.Values)
            {
                Vec2 shown = Vec2.Lerp(follower.Before, follower.Now, (Fixed)fraction);
                follower.Sprite.MoveTo((float)shown.X, (float)shown.Y);
            }
        }

        void FollowViews(World world)
        {
            foreach (ViewEvent view in world.PollViews())
            {
                switch (view.Change)
                {
                    case ViewChange.Appeared:
                        Vec2 start = world.Context.Read<Ball>(view.Entity).Position;
                        followers.Add(view.Key, new Follower(engine.AddSprite(), view.Entity, start));
                        break;
                    case ViewChange.Rebound:
                        followers[view.Key].Entity = view.Entity;
                        ++Rebounds;
                        break;
                    case ViewChange.Vanished:
                        followers[view.Key].Sprite.Remove();
                        followers.Remove(view.Key);
                        break;
                }
            }
        }

        void PlayCues(World world)
        {
            foreach (CueEvent cue in world.PollCues())
            {
                if (!cue.TryGet(out Whoosh whoosh))
                    continue;
                if (cue.State == CueState.Predicted)
                    unconfirmed.Add(cue.Key, engine.Play(whoosh));
                else if (unconfirmed.Remove(cue.Key, out Sound sound) && cue.State == CueState.Cancelled)
                    sound.Stop();
            }
        }

        void RememberPositions(World world)
        {
            int ticks = world.Tick - capturedTick;
            capturedTick = world.Tick;
            foreach (Follower follower in followers.Values)
            {
                Vec2 position = world.Context.Read<Ball>(follower.Entity).Position;
                if (ticks > 0) // After several ticks, estimate where it was one tick ago.
                    follower.Before = Vec2.Lerp(follower.Now, position, Fixed.Ratio(ticks - 1, ticks));
                follower.Now = position;
            }
        }

        sealed class Follower
        {
            public readonly Sprite Sprite;
            public Entity Entity;
            public Vec2 Before, Now;

            public Follower(Sprite sprite, Entity entity, Vec2 start)
            {
                Sprite = sprite;
                Entity = entity;
                Before = Now = start;
            }
        }
    }
}

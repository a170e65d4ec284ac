// Stands in for an engine: its objects only count what is done to them.
namespace EngineLoop
{
    sealed class Engine
    {
        public int Sprites;
        public int SoundsPlayed;
        public int SoundsStopped;
        public float LastX;

        public Sprite AddSprite()
        {
            ++Sprites;
            return new Sprite(this);
        }

        public Sound Play(Whoosh whoosh)
        {
            ++SoundsPlayed;
            return new Sound(this) { Pan = whoosh.Player };
        }
    }

    sealed class Sprite
    {
        readonly Engine engine;

        public Sprite(Engine engine) => this.engine = engine;

        public float Y { get; private set; }

        public void MoveTo(float x, float y)
        {
            engine.LastX = x;
            Y = y;
        }

        public void Remove() => --engine.Sprites;
    }

    sealed class Sound
    {
        readonly Engine engine;

        public Sound(Engine engine) => this.engine = engine;

        public int Pan { get; set; }

        public void Stop() => ++engine.SoundsStopped;
    }
}

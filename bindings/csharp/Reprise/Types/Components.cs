// The library's own components. All but PlayerController hide their state: they can be added, removed and named in
// terms, but not read.
namespace Reprise
{
    /// <summary>An actor's commands and informs. An actor also has a <see cref="Machine"/>.</summary>
    public readonly struct Actor
    {
    }

    /// <summary>An actor's state, which <see cref="Context.Actors"/> reads.</summary>
    public readonly struct Machine
    {
        /// <summary>One that follows these <see cref="Reprise.Instructions"/>.</summary>
        public Machine(ContentId instructions)
        {
            Instructions = instructions;
        }

        /// <summary>What it starts with.</summary>
        public ContentId Instructions { get; }
    }

    /// <summary>
    /// Makes its entity a controller that follows a player. See <see cref="Game.AddPlayerControllers{T}"/>.
    /// </summary>
    public struct PlayerController
    {
        /// <summary>The player, counted from 0.</summary>
        public int Player;

        /// <summary>One that follows this player.</summary>
        public PlayerController(int player)
        {
            Player = player;
        }
    }

    /// <summary>One player's input commands, which <see cref="Context.ReaderOf"/> reaches.</summary>
    public readonly struct Reader
    {
    }

    /// <summary>
    /// Only <see cref="Context.Show{T}"/> adds it. Removing it makes the entity vanish for the application.
    /// </summary>
    public readonly struct View
    {
    }
}

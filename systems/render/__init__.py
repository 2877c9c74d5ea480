"""Drawing. The only systems that use Arcade."""

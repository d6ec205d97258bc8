"""A name for a player who has not chosen one."""

import secrets

_QUALITIES = """Agile Amber Bold Brave Breezy Bright Brisk Calm Canny Clever Cosmic Daring Deft Eager Fleet Gentle
Golden Happy Hardy Jolly Keen Lively Lucky Mellow Merry Mighty Nimble Plucky Polar Quick Quiet Rapid Sharp Silver
Sly Snappy Steady Sunny Swift Witty"""
_ANIMALS = """Badger Beaver Bison Crane Dolphin Falcon Ferret Finch Fox Gecko Hare Hedgehog Heron Ibex Jaguar Kestrel
Koala Lemur Llama Lynx Marmot Meerkat Mole Moose Narwhal Ocelot Orca Otter Owl Panda Penguin Puffin Quokka Raven
Robin Seal Stoat Tapir Walrus Wombat"""


def generated_name() -> str:
    return f"{secrets.choice(_QUALITIES.split())} {secrets.choice(_ANIMALS.split())}"


def is_generated(name: str) -> bool:
    quality, _, animal = name.partition(" ")
    return quality in _QUALITIES.split() and animal in _ANIMALS.split()

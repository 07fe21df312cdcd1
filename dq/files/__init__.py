"""Local files in and out, with no JVM. Every reader gives Arrow text exactly as it was typed."""

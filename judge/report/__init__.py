"""Results to terminal, JSON, HTML, Markdown and JUnit. Nothing below this prints."""

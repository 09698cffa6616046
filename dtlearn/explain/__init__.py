"""The record in words and worked arithmetic."""

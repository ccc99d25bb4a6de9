"""Checking games without storing them: audits of files, recounts and scans."""

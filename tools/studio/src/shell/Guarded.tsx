import { Component, type ReactNode } from 'react';

import { ApiError } from '../api';

/** Keeps a view that throws from taking the page, and all unsaved edits, with it. */
export class Guarded extends Component<{ children: ReactNode }, { problem?: string }> {
  override state: { problem?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { problem: ApiError.of(error).message };
  }

  override componentDidCatch(error: unknown): void {
    reportError(error);
  }

  override render() {
    if (this.state.problem === undefined) return this.props.children;
    return (
      <div className="empty-state" role="alert">
        <h2>This view has failed</h2>
        <p>{this.state.problem}</p>
        <p>Your edits are kept.</p>
        <button onClick={() => this.setState({ problem: undefined })}>Try again</button>
      </div>
    );
  }
}
